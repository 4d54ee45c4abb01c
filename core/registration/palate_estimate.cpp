#include "core/registration/palate_estimate.hpp"

#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>
#include <numeric>

namespace palatrace {
namespace {

/// Tissue that changed shape may also have shifted and tilted as a whole, which no fit can see. This allows for
/// about a third as much of that as of the change that can be seen, where the fit rests.
TwistMatrix unseen_change(const MixedModel& model, const MixedSolution& solution) {
  constexpr double region_radius_mm = 13;
  Eigen::VectorXd left_mm = model.values - model.gradients * solution.twist;
  for (int mode = 0; mode < half_mode_count; ++mode)
    left_mm -= solution.mode_amplitudes[mode] * model.modes[mode].pattern;
  const Eigen::VectorXd weights = solution.influence.bottomRows<3>().colwise().norm();
  const double variance_mm2 = square(0.3 * weights.dot(left_mm.cwiseAbs()) / weights.sum());
  return (Twist() << Vec3::Constant(variance_mm2 / square(region_radius_mm)), Vec3::Constant(variance_mm2))
      .finished()
      .asDiagonal();
}

std::array<Twist, 4> without_parts(const MixedModel& model, const MixedSolution& solution,
                                   std::span<const Reading> readings, std::span<const Vec3> centres_mm) {
  const std::array<Vec3, 4> sides{Vec3::UnitY(), -Vec3::UnitY(), -Vec3::UnitX(), Vec3::UnitX()};
  std::array<Twist, 4> changes;
  std::ranges::transform(sides, changes.begin(), [&](const Vec3& side) {
    std::vector<Eigen::Index> rows(readings.size());
    std::ranges::iota(rows, 0);
    std::ranges::stable_sort(rows, std::greater{},
                             [&](Eigen::Index row) { return side.dot(centres_mm[readings[row].cell]); });
    rows.resize(rows.size() / 3);
    return solution.change_without(model, rows);
  });
  return changes;
}

/// The fewest cells that carry four fifths of the fit's weight.
std::vector<bool> weighty_cells(const MixedSolution& solution, std::span<const Reading> readings,
                                std::size_t cell_count) {
  std::vector<double> weights(cell_count, 0);
  for (Eigen::Index i = 0; i < std::ssize(readings); ++i)
    weights[readings[i].cell] += solution.influence.col(i).tail<3>().norm();
  std::vector<std::size_t> order(cell_count);
  std::ranges::iota(order, 0);
  std::ranges::sort(order, std::greater{}, [&](std::size_t cell) { return weights[cell]; });
  double missing = 0.8 * std::reduce(weights.begin(), weights.end());
  std::vector<bool> weighty(cell_count, false);
  for (const std::size_t cell : order) {
    weighty[cell] = missing > 0;
    missing -= weights[cell];
  }
  return weighty;
}

}  // namespace

PalateEstimate estimate_palate(std::span<const Reading> readings, std::span<const Vec3> centres_mm,
                               std::span<const ToothInfluence> influences, const Vec3& pivot_mm, bool is_child) {
  const MixedModel model = tissue_change_model(readings, centres_mm, influences, pivot_mm);
  MixedSolution grown;
  MixedSolution growing;
  tbb::parallel_invoke([&] { grown = solve_mixed(model); },
                       [&] { growing = solve_mixed(with_growth(model, readings, centres_mm)); });

  // Growth can take shapes that the model lacks, so evidence against it counts half.
  const double evidence = std::min(growing.log_likelihood - grown.log_likelihood, 30.0);
  const double odds = (is_child ? 9 : 0.1) * std::exp(std::max(evidence, evidence / 2));
  const double probability = odds / (1 + odds);
  // The pose follows only growth that is likely. Its error allows for growth that is merely possible.
  const double taken = std::clamp((probability - 0.45) / 0.45, 0.0, 1.0);
  const Twist difference = growing.twist - grown.twist;
  const MixedSolution& likelier = probability > 0.5 ? growing : grown;
  PalateEstimate estimate{
      grown.twist + taken * difference,
      probability * (growing.covariance + square(1 - taken) * difference * difference.transpose()) +
          (1 - probability) * (grown.covariance + square(taken) * difference * difference.transpose()) +
          unseen_change(model, likelier),
      likelier.mode_amplitudes[0],
      probability,
      without_parts(model, likelier, readings, centres_mm),
      weighty_cells(likelier, readings, centres_mm.size())};
  // Parts that disagree show change that the model lacks.
  for (const Twist& change : estimate.without_parts) estimate.covariance += change * change.transpose() / 6;
  return estimate;
}

}  // namespace palatrace
