#include "core/mesh/min_cut.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/base/random.hpp"

namespace palatrace {
namespace {

RC_GTEST_PROP(MinCut, NoOtherChoiceIsCheaper, (std::uint64_t seed)) {
  constexpr Index node_count = 8;
  Random random(seed);
  CutProblem problem;
  for (Index node = 0; node < node_count; ++node) {
    problem.gains.push_back(static_cast<float>(random.normal(1)));
    for (Index other = 0; other < node; ++other) {
      if (random.chance(0.3)) problem.links.push_back({node, other, static_cast<float>(random.uniform(0, 1))});
    }
  }
  const auto cost = [&](const auto& side_of) {
    double sum = 0;
    for (Index node = 0; node < node_count; ++node) sum -= side_of(node) ? problem.gains[node] : 0;
    for (const CutProblem::Link& link : problem.links)
      sum += side_of(link.first) != side_of(link.second) ? link.cost : 0;
    return sum;
  };
  const std::vector<bool> sides = solve_cut(problem);
  const double found = cost([&](Index node) { return sides[node]; });
  for (unsigned choice = 0; choice < 1U << node_count; ++choice)
    RC_ASSERT(found <= cost([&](Index node) { return (choice >> node & 1U) != 0; }) + 1e-3);
}

}  // namespace

}  // namespace palatrace
