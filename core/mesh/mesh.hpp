#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/geometry.hpp"

namespace palatrace {

using Index = std::uint32_t;
using Face = std::array<Index, 3>;
inline constexpr Index no_index = ~Index{0};

/// Triangles, wound outward. A face may have no area, and every algorithm must allow for that.
struct Mesh {
  std::vector<Vec3> vertices_mm;
  std::vector<Face> faces;

  [[nodiscard]] Vec3 centre_mm(std::size_t face) const {
    const auto& [a, b, c] = faces[face];
    return (vertices_mm[a] + vertices_mm[b] + vertices_mm[c]) / 3;
  }
  /// The normal times the area.
  [[nodiscard]] Vec3 area_vector_mm2(std::size_t face) const {
    const auto& [a, b, c] = faces[face];
    return (vertices_mm[b] - vertices_mm[a]).cross(vertices_mm[c] - vertices_mm[a]) / 2;
  }
  [[nodiscard]] double area_mm2(std::size_t face) const { return area_vector_mm2(face).norm(); }
  /// From corner `side` to the next.
  [[nodiscard]] double side_length_mm(std::size_t face, int side) const {
    return (vertices_mm[faces[face][side]] - vertices_mm[faces[face][(side + 1) % 3]]).norm();
  }
  /// Zero for a face with no area.
  [[nodiscard]] Vec3 normal(std::size_t face) const { return area_vector_mm2(face).normalized(); }
};

double total_area_mm2(const Mesh& mesh);
double area_of_mm2(const Mesh& mesh, std::span<const Index> faces);
Vec3 area_centre_mm(const Mesh& mesh, std::span<const Index> faces);

template <typename Predicate>
std::vector<Index> faces_where(const Mesh& mesh, Predicate holds) {
  std::vector<Index> faces;
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    if (holds(face)) faces.push_back(face);
  }
  return faces;
}

/// The faces that have an area, and whose centres lie within reach in a straight line.
std::vector<Index> faces_around(const Mesh& mesh, const Vec3& centre_mm, double reach_mm);

/// Unit normals, weighted by the faces' areas.
std::vector<Vec3> vertex_normals(const Mesh& mesh);

inline Vec3 smooth_normal(const Face& face, std::span<const Vec3> at_vertices) {
  return (at_vertices[face[0]] + at_vertices[face[1]] + at_vertices[face[2]]).normalized();
}

/// How the surface bends over a step between two places with these normals: positive in a crease, negative on a ridge.
inline double concavity_per_mm(const Vec3& step_mm, const Vec3& first_normal, const Vec3& second_normal) {
  return (first_normal - second_normal).dot(step_mm) / (step_mm.squaredNorm() + 1e-9);
}

Mesh transformed(Mesh mesh, const Pose& target_from_source);

/// The given faces in the given order, with only the vertices that they use.
Mesh submesh(const Mesh& mesh, std::span<const Index> faces);

void append(Mesh& mesh, const Mesh& addition);

}  // namespace palatrace
