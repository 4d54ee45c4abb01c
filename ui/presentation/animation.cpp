#include "ui/presentation/animation.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "core/mesh/point_index.hpp"

namespace palatrace {

Mesh animation_end(const ScanGeometry& pre, const Comparison& comparison) {
  Mesh mesh = pre.surface.mesh;
  std::vector<Vec3> shifts_mm(mesh.vertices_mm.size(), Vec3::Zero());
  std::vector<bool> on_crown(shifts_mm.size());
  std::vector<Index> anchors;
  std::vector<Vec3> anchor_points_mm;
  for (const auto& [tooth, faces] : faces_by_tooth(pre.surface.labels)) {
    const auto result = comparison.teeth.find(tooth);
    if (result == comparison.teeth.end() || !result->second.motion) continue;
    const Pose motion = pre.jaw_from_scan * result->second.motion->after_from_before * pre.jaw_from_scan.inverse();
    for (const Index face : faces) {
      for (const Index vertex : mesh.faces[face]) {
        if (on_crown[vertex]) continue;
        on_crown[vertex] = true;
        shifts_mm[vertex] = motion * mesh.vertices_mm[vertex] - mesh.vertices_mm[vertex];
        anchors.push_back(vertex);
        anchor_points_mm.push_back(mesh.vertices_mm[vertex]);
      }
    }
  }
  if (anchors.empty()) return mesh;

  constexpr double gum_reach_mm = 5;
  const PointIndex index(std::move(anchor_points_mm));
  tbb::parallel_for(std::size_t{0}, shifts_mm.size(), [&](std::size_t vertex) {
    if (on_crown[vertex]) return;
    const auto [anchor, distance_mm] = index.nearest(mesh.vertices_mm[vertex]);
    shifts_mm[vertex] = std::exp(-square(distance_mm / gum_reach_mm)) * shifts_mm[anchors[anchor]];
  });
  const std::vector<Vec3> exact_mm = shifts_mm;
  for (int pass = 0; pass < 20; ++pass) {
    smooth_over(mesh, shifts_mm);
    for (const Index anchor : anchors) shifts_mm[anchor] = exact_mm[anchor];
  }
  for (std::size_t vertex = 0; vertex < shifts_mm.size(); ++vertex) mesh.vertices_mm[vertex] += shifts_mm[vertex];
  return mesh;
}

}  // namespace palatrace
