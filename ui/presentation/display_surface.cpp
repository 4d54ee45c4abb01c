#include "ui/presentation/display_surface.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <limits>

#include "core/mesh/adjacency.hpp"
#include "core/mesh/face_index.hpp"
#include "core/mesh/welding.hpp"

namespace palatrace {
namespace {

struct VertexVote {
  Label label = Label::gum;
  double best = 0;
  double second = 0;

  [[nodiscard]] double lead() const { return best - second + 1e-6; }
};

std::vector<VertexVote> vote_on_vertices(const Mesh& mesh, const Labels& labels) {
  std::vector<VertexVote> votes(mesh.vertices_mm.size());
  for (const auto& [label, faces] : faces_by_label(labels)) {
    const std::vector<double> shares = coverage(mesh, faces);
    for (std::size_t vertex = 0; vertex < votes.size(); ++vertex) {
      VertexVote& vote = votes[vertex];
      if (shares[vertex] > vote.best) {
        vote = {label, shares[vertex], vote.best};
      } else {
        vote.second = std::max(vote.second, shares[vertex]);
      }
    }
  }
  return votes;
}

}  // namespace

std::vector<double> coverage(const Mesh& mesh, std::span<const Index> faces) {
  std::vector<double> shares(mesh.vertices_mm.size(), 0);
  std::vector<int> counts(shares.size(), 0);
  for (const Face& face : mesh.faces) {
    for (const Index vertex : face) ++counts[vertex];
  }
  for (const Index face : faces) {
    for (const Index vertex : mesh.faces[face]) shares[vertex] += 1.0 / counts[vertex];
  }
  smooth_over(mesh, shares);
  smooth_over(mesh, shares);
  return shares;
}

DisplaySurface with_clean_borders(const Mesh& mesh, const Labels& labels) {
  const std::vector<VertexVote> votes = vote_on_vertices(mesh, labels);
  DisplaySurface result{{mesh.vertices_mm, {}}, {}, vertex_normals(mesh)};
  for (Index vertex = 0; vertex < votes.size(); ++vertex) result.source_vertices.push_back(vertex);
  std::map<std::pair<Index, Index>, Index> crossings;
  const auto crossing = [&](Index a, Index b) {
    const auto [entry, is_new] = crossings.try_emplace(std::minmax(a, b), static_cast<Index>(result.normals.size()));
    if (is_new) {
      const double share = votes[a].lead() / (votes[a].lead() + votes[b].lead());
      result.mesh.vertices_mm.emplace_back((1 - share) * mesh.vertices_mm[a] + share * mesh.vertices_mm[b]);
      result.source_vertices.push_back(share < 0.5 ? a : b);
      result.normals.push_back(((1 - share) * result.normals[a] + share * result.normals[b]).normalized());
    }
    return entry->second;
  };
  const auto add = [&](const Face& face, Index labelled_as) {
    result.mesh.faces.push_back(face);
    result.labels.push_back(votes[labelled_as].label);
  };
  const auto alike = [&](Index a, Index b) { return votes[a].label == votes[b].label; };

  for (Face face : mesh.faces) {
    if (is_collapsed(face)) continue;
    if (alike(face[0], face[1]) && alike(face[1], face[2])) {
      add(face, face[0]);
      continue;
    }
    while (alike(face[0], face[1]) || alike(face[0], face[2])) std::ranges::rotate(face, face.begin() + 1);
    const auto [a, b, c] = face;
    const Index ab = crossing(a, b);
    const Index ca = crossing(c, a);
    add({a, ab, ca}, a);
    if (alike(b, c)) {
      add({ab, b, c}, b);
      add({ab, c, ca}, b);
    } else {
      const Index bc = crossing(b, c);
      add({ab, b, bc}, b);
      add({ca, bc, c}, c);
      add({ab, bc, ca}, a);
    }
  }
  return result;
}

std::vector<double> signed_distances_mm(const std::vector<Vec3>& points_mm, const Mesh& surface) {
  const FaceNeighbours neighbours = face_neighbours(surface);
  const FaceIndex index(surface, faces_where(surface, [&](Index face) { return surface.area_mm2(face) > 0; }));
  std::vector<double> distances_mm(points_mm.size());
  tbb::parallel_for(std::size_t{0}, points_mm.size(), [&](std::size_t point) {
    const Vec3& point_mm = points_mm[point];
    const Index face = index.nearest(point_mm).face;
    const Vec3 centre_mm = surface.centre_mm(face);
    const Vec3 offset_mm = point_mm - centre_mm;
    const double height_mm = offset_mm.dot(surface.normal(face));
    double reach_mm = 0;
    for (const Index vertex : surface.faces[face])
      reach_mm = std::max(reach_mm, (surface.vertices_mm[vertex] - centre_mm).norm());
    const double beyond_mm = std::max(0.0, (offset_mm - height_mm * surface.normal(face)).norm() - reach_mm);
    const bool past_the_edge = beyond_mm > 0 && std::ranges::contains(neighbours[face], no_index);
    distances_mm[point] = past_the_edge ? std::numeric_limits<double>::quiet_NaN()
                                        : std::copysign(std::hypot(height_mm, beyond_mm), height_mm);
  });
  return distances_mm;
}

}  // namespace palatrace
