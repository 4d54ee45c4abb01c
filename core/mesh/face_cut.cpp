#include "core/mesh/face_cut.hpp"

#include "core/mesh/min_cut.hpp"

namespace palatrace {

std::vector<bool> cut_faces(const FaceNeighbours& neighbours, std::span<const Index> undecided, const CutCosts& costs) {
  std::vector<Index> node_of(neighbours.size(), no_index);
  for (Index node = 0; node < undecided.size(); ++node) node_of[undecided[node]] = node;
  CutProblem problem;
  problem.gains.reserve(undecided.size());
  for (Index node = 0; node < undecided.size(); ++node) {
    double gain = costs.gain(node);
    for (int side = 0; side < 3; ++side) {
      const Index face = neighbours[undecided[node]][side];
      if (face == no_index) continue;
      if (const Index other = node_of[face]; other != no_index && costs.are_linked(node, other)) {
        if (node < other) problem.links.push_back({node, other, static_cast<float>(costs.border_cost(node, side))});
      } else if (const std::optional<bool> inside = costs.is_inside(node, face)) {
        gain += (*inside ? 1 : -1) * costs.border_cost(node, side);
      }
    }
    problem.gains.push_back(static_cast<float>(gain));
  }
  return solve_cut(problem);
}

}  // namespace palatrace
