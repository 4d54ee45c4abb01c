#include "core/editing/surface_cut.hpp"

#include "core/segmentation/min_cut.hpp"

namespace palatrace {

std::vector<Index> cut_region(const EditSurface& surface, std::span<const UndecidedFace> faces,
                              const std::function<std::optional<bool>(Index)>& is_inside, Creases creases) {
  constexpr double crease_per_mm = 0.35;
  std::vector<Index> node_of(surface.neighbours.size(), no_index);
  for (Index node = 0; node < faces.size(); ++node) node_of[faces[node].face] = node;
  CutProblem problem;
  problem.gains.reserve(faces.size());
  for (Index node = 0; node < faces.size(); ++node) {
    const auto& [face, gain_per_mm, border_weight] = faces[node];
    const Face& corners = surface.mesh.faces[face];
    double gain = gain_per_mm * surface.mesh.area_mm2(face);
    for (std::size_t side = 0; side < 3; ++side) {
      const Index other = surface.neighbours[face][side];
      if (other == no_index) continue;
      const double bend_per_mm = creases == Creases::attract ? std::max(0.0F, surface.bends_per_mm[face][side]) : 0;
      const double cost =
          border_weight * (0.05 + 0.95 / (1 + square(bend_per_mm / crease_per_mm))) *
          (surface.mesh.vertices_mm[corners[side]] - surface.mesh.vertices_mm[corners[(side + 1) % 3]]).norm();
      if (node_of[other] == no_index) {
        if (const std::optional<bool> inside = is_inside(other)) gain += *inside ? cost : -cost;
      } else if (node < node_of[other]) {
        problem.links.push_back({node, node_of[other], static_cast<float>(cost)});
      }
    }
    problem.gains.push_back(static_cast<float>(gain));
  }
  const std::vector<bool> sides = solve_cut(problem);
  std::vector<Index> inside;
  for (std::size_t node = 0; node < faces.size(); ++node) {
    if (sides[node]) inside.push_back(faces[node].face);
  }
  return inside;
}

std::vector<Index> flood(const EditSurface& surface, Index start, const std::function<bool(Index)>& belongs) {
  std::vector<bool> is_reached(surface.neighbours.size());
  std::vector<Index> faces{start};
  is_reached[start] = true;
  for (std::size_t next = 0; next < faces.size(); ++next) {
    for (const Index other : surface.neighbours[faces[next]]) {
      if (other == no_index || is_reached[other] || !belongs(other)) continue;
      is_reached[other] = true;
      faces.push_back(other);
    }
  }
  return faces;
}

}  // namespace palatrace
