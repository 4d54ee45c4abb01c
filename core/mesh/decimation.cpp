#include "core/mesh/decimation.hpp"

#include <meshoptimizer.h>

#include "core/base/timings.hpp"
#include "core/mesh/welding.hpp"

namespace palatrace {

namespace {

/// Renumbers the vertices in the order in which `corners` first uses them, and returns their old numbers.
std::vector<Index> number_by_first_use(std::span<Index> corners, std::size_t vertex_count) {
  std::vector<Index> old_numbers;
  std::vector<Index> new_numbers(vertex_count, no_index);
  for (Index& corner : corners) {
    if (new_numbers[corner] == no_index) {
      new_numbers[corner] = static_cast<Index>(old_numbers.size());
      old_numbers.push_back(corner);
    }
    corner = new_numbers[corner];
  }
  return old_numbers;
}

void simplify(const Mesh& mesh, std::vector<Index>& corners, std::size_t face_count) {
  // The vertices' numbers steer the collapses. Numbered anew, an STL gives the same result as the PLY that it came
  // from.
  const std::vector<Index> sources = number_by_first_use(corners, mesh.vertices_mm.size());
  const Vec3 origin_mm = mesh.vertices_mm[sources.front()];  // Keeps single precision good far from zero.
  std::vector<Eigen::Vector3f> points;
  points.reserve(sources.size());
  for (const Index vertex : sources) points.emplace_back((mesh.vertices_mm[vertex] - origin_mm).cast<float>());
  constexpr float error_limit_mm = 0.3F;
  corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(), points.front().data(), points.size(),
                                  sizeof(Eigen::Vector3f), 3 * face_count, error_limit_mm,
                                  meshopt_SimplifyErrorAbsolute));
  for (Index& corner : corners) corner = sources[corner];
}

}  // namespace

Decimation decimate(const Mesh& mesh, std::size_t face_count) {
  const StageTimer timer("decimate");
  std::vector<Index> corners;
  corners.reserve(3 * mesh.faces.size());
  for (const Face& face : mesh.faces) {
    if (!is_collapsed(face)) corners.append_range(face);
  }
  if (corners.size() > 3 * face_count) simplify(mesh, corners, face_count);

  Decimation result{.source_vertices = number_by_first_use(corners, mesh.vertices_mm.size())};
  result.mesh.vertices_mm.reserve(result.source_vertices.size());
  for (const Index vertex : result.source_vertices) result.mesh.vertices_mm.push_back(mesh.vertices_mm[vertex]);
  result.mesh.faces.resize(corners.size() / 3);
  for (std::size_t corner = 0; corner < corners.size(); ++corner)
    result.mesh.faces[corner / 3][corner % 3] = corners[corner];
  return result;
}

}  // namespace palatrace
