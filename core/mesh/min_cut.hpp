#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// Puts each node on one of two sides at the least total cost.
struct CutProblem {
  struct Link {
    Index first;
    Index second;
    float cost;  ///< Paid when the two are parted.
  };
  std::vector<float> gains;  ///< For each node, what it saves by being on the true side and not the false.
  std::vector<Link> links;
};

std::vector<bool> solve_cut(const CutProblem& problem);

}  // namespace palatrace
