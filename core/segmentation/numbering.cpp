#include "core/segmentation/numbering.hpp"

#include <algorithm>

#include "core/anatomy/arch.hpp"

namespace palatrace {
namespace {

// Costs are negative logarithms of probabilities.
constexpr double impossible = 1e9;
/// In cross-validation, this factor on the odds of a wrong number makes nine in ten of those doubtful.
constexpr double overconfidence = 3.6;
constexpr std::size_t tooth_count = 26;
using PerTooth = std::array<double, tooth_count>;
using Instances = std::span<const CrownInstance>;

double angle_rad(const CrownInstance& instance) { return angle_along_arch_rad(instance.centre_mm); }

double probability_of(const CrownInstance& instance, Tooth tooth) {
  return instance.probabilities[labelling_task::class_of(label_of(tooth))];
}

/// Whether the network may well take the one tooth for the other.
bool look_alike(Tooth a, Tooth b) {
  if (a.side() != b.side()) return false;
  // A primary second molar is a small first molar.
  const auto shape = [](Tooth tooth) {
    return tooth.position() > (tooth.is_primary() ? 4 : 5) ? 6 : std::min(tooth.position(), 4);
  };
  return shape(a) == shape(b);
}

double class_cost(const CrownInstance& instance, Tooth tooth) {
  double probability = probability_of(instance, tooth) + 1e-4;
  for (const Tooth other : all_teeth())
    probability += other != tooth && look_alike(tooth, other) ? 0.01 * probability_of(instance, other) : 0;
  // Slivers behind the second molar are more often gum than a third molar.
  return -std::log(probability) + (tooth.position() == 8 ? 6 * std::max(0.0, 1 - instance.area_mm2 / 60) : 0);
}

double omission_cost(Instances instances) {
  double cost = 0;
  for (const CrownInstance& instance : instances) cost += 0.5 + std::min(instance.area_mm2 / 6, 16.0);
  return cost;
}

/// Of `after` being the next crown from `before`, at that distance.
double step_cost(Tooth before, Tooth after, double distance_mm) {
  if (before == after || after.slot() < before.slot()) return impossible;
  if (after.slot() == before.slot()) return 4;  // A primary tooth that stayed beside its successor.
  const double touching_mm = (typical_size(before).mesiodistal_mm + typical_size(after).mesiodistal_mm) / 2;
  double cost = before.dentition() != after.dentition() ? 0.6 : 0;
  double room_mm = 0;
  for (int slot = before.slot() + 1; slot < after.slot(); ++slot) {
    const Tooth missing(Side::left, slot < 8 ? 8 - slot : slot - 7);

    const bool is_closed = distance_mm < touching_mm + 2;
    cost += is_closed && !missing.is_premolar() ? 3 : 1;
    room_mm += typical_size(missing).mesiodistal_mm;
  }
  const double surplus_mm = std::max(0.0, distance_mm - touching_mm - room_mm - 1.5);
  const double shortfall_mm = std::max(0.0, touching_mm - distance_mm - 1.5);
  return cost + std::min(square(surplus_mm / 2), 4.0) + std::min(square(shortfall_mm), 6.0);
}

/// For each instance and tooth, the cost of the best numbering of the whole arch that gives it that number.
std::vector<PerTooth> best_costs(Instances row) {
  const std::span<const Tooth> teeth = all_teeth();
  const std::size_t count = row.size();
  constexpr std::size_t longest_step = 3;
  std::vector<PerTooth> class_costs(count);
  for (std::size_t i = 0; i < count; ++i)
    std::ranges::transform(teeth, class_costs[i].begin(), [&](Tooth tooth) { return class_cost(row[i], tooth); });
  const auto for_each_step = [&](std::size_t i, std::size_t j, auto visit) {
    const double omitted = omission_cost(row.subspan(i + 1, j - i - 1));
    const double distance_mm = (row[j].centre_mm - row[i].centre_mm).norm();
    for (std::size_t b = 0; b < tooth_count; ++b) {
      const double arriving = omitted + class_costs[j][b];
      for (std::size_t a = 0; a < tooth_count; ++a) visit(a, b, arriving + step_cost(teeth[a], teeth[b], distance_mm));
    }
  };

  std::vector<PerTooth> through(count);
  for (std::size_t j = 0; j < count; ++j) {
    for (std::size_t b = 0; b < tooth_count; ++b) through[j][b] = omission_cost(row.first(j)) + class_costs[j][b];
    for (std::size_t i = j - std::min(j, longest_step); i < j; ++i) {
      for_each_step(i, j, [&](std::size_t a, std::size_t b, double cost) {
        through[j][b] = std::min(through[j][b], through[i][a] + cost);
      });
    }
  }
  std::vector<PerTooth> onward(count);
  for (std::size_t i = count; i-- > 0;) {
    onward[i].fill(omission_cost(row.subspan(i + 1)));
    for (std::size_t j = i + 1; j < count && j <= i + longest_step; ++j) {
      for_each_step(i, j, [&](std::size_t a, std::size_t b, double cost) {
        onward[i][a] = std::min(onward[i][a], cost + onward[j][b]);
      });
    }
    for (std::size_t a = 0; a < tooth_count; ++a) through[i][a] += onward[i][a];
  }
  return through;
}

double least(std::span<const PerTooth> costs) {
  double cost = impossible;
  for (const PerTooth& row : costs) cost = std::min(cost, std::ranges::min(row));
  return cost;
}

}  // namespace

ArchNumbers number_crowns(std::vector<CrownInstance> instances) {
  std::ranges::sort(instances, {}, angle_rad);
  std::vector<PerTooth> costs = best_costs(instances);
  // A displaced tooth stands beside its neighbour, not behind it, so either may come first.
  for (std::size_t i = 0; i + 1 < instances.size(); ++i) {
    if (angle_rad(instances[i + 1]) - angle_rad(instances[i]) > radians(10)) continue;
    std::swap(instances[i], instances[i + 1]);
    std::vector<PerTooth> swapped = best_costs(instances);
    if (least(swapped) + 1 < least(costs))
      costs = std::move(swapped);
    else
      std::swap(instances[i], instances[i + 1]);
  }

  const double best_cost = least(costs);
  ArchNumbers numbers;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    PerTooth& row = costs[i];
    const auto cheapest = [&] { return std::ranges::min_element(row) - row.begin(); };
    const auto best = cheapest();
    const Tooth tooth = all_teeth()[best];
    if (row[best] > best_cost + 1e-6 || numbers.confidence.contains(tooth)) continue;
    double odds = 0;
    for (const double cost : row) odds += std::exp(best_cost - cost);
    row[best] = impossible;
    numbers.crowns.push_back({tooth, instances[i]});
    // Order alone can force a number on a crown that looks nothing like it, which is no reason to be sure.
    const double plausibility = std::min(1.0, 0.5 + probability_of(instances[i], tooth));
    numbers.confidence.emplace(
        tooth, NumberConfidence{1 / (1 + overconfidence * (odds / plausibility - 1)), all_teeth()[cheapest()]});
  }
  return numbers;
}

}  // namespace palatrace
