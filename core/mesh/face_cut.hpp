#pragma once

#include <optional>

#include "core/mesh/adjacency.hpp"

namespace palatrace {

/// What a choice of inside and outside costs. A node is a face's place in the list of those that are undecided.
struct CutCosts {
  std::function<double(Index node)> gain;  ///< What it saves by being inside.
  std::function<double(Index node, int side)> border_cost;
  /// Of a neighbouring face that is not decided with it. Empty where a border between the two costs nothing.
  std::function<std::optional<bool>(Index node, Index fixed_face)> is_inside;
  std::function<bool(Index node, Index other)> are_linked = [](Index, Index) { return true; };
};

/// For each of the undecided faces, whether it is inside when the whole cost is least.
std::vector<bool> cut_faces(const FaceNeighbours& neighbours, std::span<const Index> undecided, const CutCosts& costs);

/// The share of its cost that a border keeps in a crease: 1 on flat ground, and half way to `least` at `crease_per_mm`.
inline double crease_discount(double bend_per_mm, double crease_per_mm, double least) {
  return least + (1 - least) / (1 + square(std::max(0.0, bend_per_mm) / crease_per_mm));
}

}  // namespace palatrace
