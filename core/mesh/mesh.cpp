#include "core/mesh/mesh.hpp"

namespace palatrace {

double total_area_mm2(const Mesh& mesh) {
  double sum_mm2 = 0;
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) sum_mm2 += mesh.area_mm2(face);
  return sum_mm2;
}

Vec3 area_centre_mm(const Mesh& mesh, std::span<const Index> faces) {
  Vec3 sum_mm3 = Vec3::Zero();
  for (const Index face : faces) sum_mm3 += mesh.area_mm2(face) * mesh.centre_mm(face);
  const double area_mm2 = area_of_mm2(mesh, faces);
  return area_mm2 > 0 ? Vec3(sum_mm3 / area_mm2) : mesh.centre_mm(faces.front());
}

double area_of_mm2(const Mesh& mesh, std::span<const Index> faces) {
  double sum_mm2 = 0;
  for (const Index face : faces) sum_mm2 += mesh.area_mm2(face);
  return sum_mm2;
}

std::vector<Index> faces_around(const Mesh& mesh, const Vec3& centre_mm, double reach_mm) {
  return faces_where(mesh, [&](Index face) {
    return (mesh.centre_mm(face) - centre_mm).norm() < reach_mm && mesh.area_mm2(face) > 0;
  });
}

std::vector<Vec3> vertex_normals(const Mesh& mesh) {
  std::vector<Vec3> normals(mesh.vertices_mm.size(), Vec3::Zero());
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
    const Vec3 weighted = mesh.area_vector_mm2(face);
    for (const Index vertex : mesh.faces[face]) normals[vertex] += weighted;
  }
  for (Vec3& normal : normals) normal.normalize();
  return normals;
}

Mesh transformed(Mesh mesh, const Pose& target_from_source) {
  for (Vec3& vertex : mesh.vertices_mm) vertex = target_from_source * vertex;
  return mesh;
}

Mesh submesh(const Mesh& mesh, std::span<const Index> faces) {
  Mesh part;
  part.faces.reserve(faces.size());
  std::vector<Index> renumbered(mesh.vertices_mm.size(), no_index);
  for (const Index face : faces) {
    for (Index& vertex : part.faces.emplace_back(mesh.faces[face])) {
      if (renumbered[vertex] == no_index) {
        renumbered[vertex] = static_cast<Index>(part.vertices_mm.size());
        part.vertices_mm.push_back(mesh.vertices_mm[vertex]);
      }
      vertex = renumbered[vertex];
    }
  }
  return part;
}

void append(Mesh& mesh, const Mesh& addition) {
  const auto first = static_cast<Index>(mesh.vertices_mm.size());
  mesh.vertices_mm.append_range(addition.vertices_mm);
  for (const auto& [a, b, c] : addition.faces) mesh.faces.push_back({first + a, first + b, first + c});
}

}  // namespace palatrace
