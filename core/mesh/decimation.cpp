#include "core/mesh/decimation.hpp"

#include <meshoptimizer.h>

#include "core/mesh/welding.hpp"

namespace palatrace {

Decimation decimate(const Mesh& mesh, std::size_t face_count) {
  std::vector<Index> corners;
  corners.reserve(3 * mesh.faces.size());
  for (const Face& face : mesh.faces) {
    if (!is_collapsed(face)) corners.insert(corners.end(), face.begin(), face.end());
  }
  if (corners.size() > 3 * face_count) {
    const Vec3 origin_mm = mesh.vertices_mm[corners.front()];  // Keeps single precision good far from zero.
    std::vector<Eigen::Vector3f> points;
    points.reserve(mesh.vertices_mm.size());
    for (const Vec3& vertex : mesh.vertices_mm) points.emplace_back((vertex - origin_mm).cast<float>());
    constexpr float error_limit_mm = 0.3F;
    corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(), points.front().data(),
                                    points.size(), sizeof(Eigen::Vector3f), 3 * face_count, error_limit_mm,
                                    meshopt_SimplifyErrorAbsolute));
  }

  Decimation result;
  std::vector<Index> renumbered(mesh.vertices_mm.size(), no_index);
  result.mesh.faces.resize(corners.size() / 3);
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const Index vertex = corners[corner];
    if (renumbered[vertex] == no_index) {
      renumbered[vertex] = static_cast<Index>(result.source_vertices.size());
      result.source_vertices.push_back(vertex);
      result.mesh.vertices_mm.push_back(mesh.vertices_mm[vertex]);
    }
    result.mesh.faces[corner / 3][corner % 3] = renumbered[vertex];
  }
  return result;
}

}  // namespace palatrace
