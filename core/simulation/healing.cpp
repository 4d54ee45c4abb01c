#include "core/simulation/healing.hpp"

#include <algorithm>

namespace palatrace {
namespace {

/// For each vertex, those that follow it around its faces. Empty on the rim, where they do not close to a ring.
std::vector<std::vector<Index>> inner_rings(const Mesh& mesh) {
  std::vector<std::vector<Index>> rings(mesh.vertices_mm.size());
  std::vector<Index> unpaired(rings.size(), 0);
  for (const Face& face : mesh.faces) {
    for (int i = 0; i < 3; ++i) {
      rings[face[i]].push_back(face[(i + 1) % 3]);
      unpaired[face[i]] += face[(i + 1) % 3] - face[(i + 2) % 3];
    }
  }
  for (std::size_t vertex = 0; vertex < rings.size(); ++vertex) {
    if (unpaired[vertex] != 0) rings[vertex].clear();
  }
  return rings;
}

Vec3 mean_mm(std::span<const Vec3> vertices_mm, std::span<const Index> ring) {
  Vec3 sum_mm = Vec3::Zero();
  for (const Index vertex : ring) sum_mm += vertices_mm[vertex];
  return sum_mm / static_cast<double>(ring.size());
}

}  // namespace

std::vector<Vec3> healed_vertices(const LabelledMesh& arch, const std::function<bool(Label)>& is_removed) {
  constexpr double over_relaxation = 1.7;
  std::vector<std::vector<Index>> rings(arch.mesh.vertices_mm.size());
  for (const Face& face : arch.mesh.faces) {
    for (int i = 0; i < 3; ++i) rings[face[i]].insert(rings[face[i]].end(), {face[(i + 1) % 3], face[(i + 2) % 3]});
  }
  for (std::size_t face = 0; face < arch.labels.size(); ++face) {
    if (is_removed(arch.labels[face])) continue;
    for (const Index vertex : arch.mesh.faces[face]) rings[vertex].clear();
  }
  std::vector<Index> loose;
  for (Index vertex = 0; vertex < rings.size(); ++vertex) {
    if (!rings[vertex].empty()) loose.push_back(vertex);
  }
  std::vector<Vec3> healed_mm = arch.mesh.vertices_mm;
  for (double largest_step_mm2 = 1; largest_step_mm2 > square(0.003);) {
    largest_step_mm2 = 0;
    for (const Index vertex : loose) {
      const Vec3 step_mm = over_relaxation * (mean_mm(healed_mm, rings[vertex]) - healed_mm[vertex]);
      healed_mm[vertex] += step_mm;
      largest_step_mm2 = std::max(largest_step_mm2, step_mm.squaredNorm());
    }
  }
  return healed_mm;
}

void smooth(Mesh& mesh, double share) {
  const std::vector<Vec3> before_mm = mesh.vertices_mm;
  const std::vector<Vec3> normals = vertex_normals(mesh);
  const auto rings = inner_rings(mesh);
  for (std::size_t vertex = 0; vertex < rings.size(); ++vertex) {
    if (rings[vertex].empty()) continue;
    // Along the normal only, so that the labels' borders do not slide.
    mesh.vertices_mm[vertex] +=
        share * (mean_mm(before_mm, rings[vertex]) - before_mm[vertex]).dot(normals[vertex]) * normals[vertex];
  }
}

}  // namespace palatrace
