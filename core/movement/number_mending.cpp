#include "core/movement/number_mending.hpp"

namespace palatrace {
namespace {

constexpr double forbidden = std::numeric_limits<double>::infinity();

double cost_of(const Renumbering& changes, const NumberBeliefs& beliefs) {
  double cost = 0;
  for (const auto& [from, to] : changes) {
    if (beliefs.at(from) >= 1 || (beliefs.contains(to) && !changes.contains(to))) return forbidden;
    cost -= std::log(1.001 - beliefs.at(from));
  }
  return cost;
}

}  // namespace

MendedNumbers mend_numbers(std::span<const CrownMatch> matches, const NumberBeliefs& pre, const NumberBeliefs& post) {
  MendedNumbers mended;
  const auto settle = [&](const auto& is_concerned) {
    MendedNumbers to_pre = mended;
    MendedNumbers to_post = mended;
    for (const CrownMatch& match : matches) {
      if (!is_concerned(match) || renumbered(match.pre, mended.pre) == renumbered(match.post, mended.post)) continue;
      to_pre.post.emplace(match.post, match.pre);
      to_post.pre.emplace(match.pre, match.post);
    }
    const auto cost = [&](const MendedNumbers& option) {
      return cost_of(option.pre, pre) + cost_of(option.post, post);
    };
    if (std::min(cost(to_pre), cost(to_post)) < forbidden) mended = cost(to_pre) <= cost(to_post) ? to_pre : to_post;
  };
  for (const Side side : {Side::right, Side::left})
    settle([&](const CrownMatch& match) { return match.pre.side() == side; });
  settle([](const CrownMatch&) { return true; });  // A shift across the midline cannot be mended one side at a time.
  return mended;
}

}  // namespace palatrace
