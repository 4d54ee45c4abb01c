#include "core/mesh/repair.hpp"

#include <cmath>

#include "core/base/median.hpp"
#include "core/mesh/welding.hpp"
#include "core/mesh/winding.hpp"

namespace palatrace {
namespace {

/// A ball that holds half of the faces. Medians ignore scraps however far off they lie.
struct Bulk {
  Vec3 centre_mm;
  double radius_mm;

  explicit Bulk(const Mesh& mesh) {
    std::vector<Vec3> corners_mm;
    for (std::size_t face = 0; face < mesh.faces.size(); face += mesh.faces.size() / 2000 + 1) {
      for (const Index corner : mesh.faces[face]) corners_mm.push_back(mesh.vertices_mm[corner]);
    }
    centre_mm = median_point(corners_mm);
    std::vector<double> values(corners_mm.size());
    std::ranges::transform(corners_mm, values.begin(), [&](const Vec3& corner) { return (corner - centre_mm).norm(); });
    radius_mm = median(values);
  }

  [[nodiscard]] bool holds(const Vec3& point_mm, double radii) const {
    return (point_mm - centre_mm).squaredNorm() <= square(radii * radius_mm);
  }
};

void collapse_duplicates(Mesh& mesh) {
  const std::vector<Index> firsts = first_equal_faces(mesh.faces);
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    if (firsts[face] != face || is_collapsed(mesh.faces[face])) collapse(mesh.faces[face]);
  }
}

std::size_t collapse_scraps(Mesh& mesh, const FaceNeighbours& neighbours) {
  // An arch with its base reaches about two radii. A piece must come that near; no face may stray far beyond.
  constexpr double piece_radii = 2.5;
  constexpr double corner_radii = 8;
  const Bulk bulk(mesh);
  if (std::ranges::all_of(mesh.vertices_mm, [&](const Vec3& vertex) { return bulk.holds(vertex, piece_radii); }))
    return 0;
  std::size_t count = 0;
  for (const auto& piece : connected_regions(neighbours, [](Index, Index) { return true; })) {
    const bool is_near =
        std::ranges::any_of(piece, [&](Index face) { return bulk.holds(mesh.centre_mm(face), piece_radii); });
    for (const Index face : piece) {
      const bool strays = std::ranges::any_of(
          mesh.faces[face], [&](Index corner) { return !bulk.holds(mesh.vertices_mm[corner], corner_radii); });
      if ((is_near && !strays) || is_collapsed(mesh.faces[face])) continue;
      collapse(mesh.faces[face]);
      ++count;
    }
  }
  return count;
}

void gather_unused_vertices(Mesh& mesh) {
  const auto first_face = std::ranges::find_if_not(mesh.faces, is_collapsed);
  if (first_face == mesh.faces.end()) return;
  std::vector<char> used(mesh.vertices_mm.size(), 0);
  for (const Face& face : mesh.faces) {
    if (!is_collapsed(face)) used[face[0]] = used[face[1]] = used[face[2]] = 1;
  }
  for (std::size_t vertex = 0; vertex < used.size(); ++vertex) {
    if (!used[vertex]) mesh.vertices_mm[vertex] = mesh.vertices_mm[first_face->front()];
  }
}

}  // namespace

Repairs repair(Mesh& mesh) {
  Repairs repairs;
  if (mesh.faces.empty()) return repairs;
  weld(mesh);
  collapse_duplicates(mesh);
  FaceNeighbours neighbours = face_neighbours(mesh);
  repairs.scrap_face_count = collapse_scraps(mesh, neighbours);
  if (repairs.scrap_face_count > 0) neighbours = face_neighbours(mesh);
  gather_unused_vertices(mesh);

  const std::vector<char> inward = inward_faces(mesh, std::move(neighbours));
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    if (!inward[face]) continue;
    std::swap(mesh.faces[face][1], mesh.faces[face][2]);
    repairs.turned_faces.push_back(face);
  }
  return repairs;
}

double gyration_radius_mm(const Mesh& mesh) {
  double area_mm2 = 0;
  Vec3 sum = Vec3::Zero();
  double sum_of_squares = 0;
  for (const Face& face : mesh.faces) {
    const Vec3 a = mesh.vertices_mm[face[0]] - mesh.vertices_mm.front();
    const Vec3 b = mesh.vertices_mm[face[1]] - mesh.vertices_mm.front();
    const Vec3 c = mesh.vertices_mm[face[2]] - mesh.vertices_mm.front();
    const double weight = (b - a).cross(c - a).norm() / 2;
    const Vec3 corner_sum = a + b + c;
    area_mm2 += weight;
    sum += weight / 3 * corner_sum;
    sum_of_squares += weight / 12 * (a.squaredNorm() + b.squaredNorm() + c.squaredNorm() + corner_sum.squaredNorm());
  }
  return area_mm2 > 0 ? std::sqrt(std::max(0.0, sum_of_squares / area_mm2 - (sum / area_mm2).squaredNorm())) : 0;
}

}  // namespace palatrace
