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
  /// Zero for a face with no area.
  [[nodiscard]] Vec3 normal(std::size_t face) const { return area_vector_mm2(face).normalized(); }
};

double total_area_mm2(const Mesh& mesh);

/// Unit normals, weighted by the faces' areas.
std::vector<Vec3> vertex_normals(const Mesh& mesh);

Mesh transformed(Mesh mesh, const Pose& target_from_source);

/// The given faces in the given order, with only the vertices that they use.
Mesh submesh(const Mesh& mesh, std::span<const Index> faces);

void append(Mesh& mesh, const Mesh& addition);

}  // namespace palatrace
