#include "core/segmentation/instances.hpp"

#include <algorithm>

namespace palatrace {
namespace {

constexpr double least_separation_mm = 3.7;
constexpr double least_area_mm2 = 5;
constexpr double vote_spread_mm = 1;
/// A vote that lands further than this from every crown is for something else.
constexpr double vote_reach_mm = 5.5;

struct Cell {
  Vec3 centre_mm = Vec3::Zero();
  double area_mm2 = 0;
};

std::vector<Cell> vote_cells(const Mesh& mesh, std::span<const Evidence> evidence) {
  std::map<std::array<long, 3>, Cell> grid;
  for (std::size_t face = 0; face < evidence.size(); ++face) {
    if (evidence[face].tooth_probability() < 0.5F) continue;
    const Vec3 vote_mm = evidence[face].crown_centre_mm.cast<double>();
    Cell& cell = grid[{std::lround(vote_mm.x()), std::lround(vote_mm.y()), std::lround(vote_mm.z())}];
    cell.centre_mm += mesh.area_mm2(face) * vote_mm;
    cell.area_mm2 += mesh.area_mm2(face);
  }
  std::vector<Cell> cells;
  for (const auto& [key, cell] : grid) {
    if (cell.area_mm2 > 0) cells.push_back({cell.centre_mm / cell.area_mm2, cell.area_mm2});
  }
  return cells;
}

/// The votes near a point: their mean, and how much area they stand for.
Cell gather(std::span<const Cell> cells, const Vec3& point_mm) {
  Cell sum;
  for (const Cell& cell : cells) {
    const double distance2 = (cell.centre_mm - point_mm).squaredNorm() / square(vote_spread_mm);
    if (distance2 > 9) continue;
    const double area_mm2 = cell.area_mm2 * std::exp(-distance2 / 2);
    sum.centre_mm += area_mm2 * cell.centre_mm;
    sum.area_mm2 += area_mm2;
  }
  return {sum.centre_mm / sum.area_mm2, sum.area_mm2};
}

}  // namespace

std::vector<CrownInstance> find_instances(const Mesh& mesh, std::span<const Evidence> evidence) {
  const std::vector<Cell> cells = vote_cells(mesh, evidence);
  std::vector<Cell> peaks;
  for (const Cell& cell : cells) {
    Cell peak = gather(cells, cell.centre_mm);
    if (peak.area_mm2 < least_area_mm2 / 2) continue;
    for (int step = 0; step < 5; ++step) peak = gather(cells, peak.centre_mm);
    peaks.push_back(peak);
  }
  std::ranges::stable_sort(peaks, std::greater{}, &Cell::area_mm2);

  std::vector<CrownInstance> instances;
  for (const Cell& peak : peaks) {
    const auto is_apart = [&](const CrownInstance& other) {
      return (other.centre_mm - peak.centre_mm).norm() > least_separation_mm;
    };
    if (std::ranges::all_of(instances, is_apart)) instances.push_back({peak.centre_mm});
  }
  for (std::size_t face = 0; face < evidence.size() && !instances.empty(); ++face) {
    if (evidence[face].tooth_probability() < 0.5F) continue;
    const auto distance_mm = [&](const CrownInstance& instance) {
      return (instance.centre_mm - evidence[face].crown_centre_mm.cast<double>()).norm();
    };
    CrownInstance& nearest = *std::ranges::min_element(instances, {}, distance_mm);
    if (distance_mm(nearest) > vote_reach_mm) continue;
    nearest.area_mm2 += mesh.area_mm2(face);
    nearest.probabilities += static_cast<float>(mesh.area_mm2(face)) * evidence[face].probabilities;
  }
  std::erase_if(instances, [](const CrownInstance& instance) { return instance.area_mm2 < least_area_mm2; });
  for (CrownInstance& instance : instances) instance.probabilities /= static_cast<float>(instance.area_mm2);
  return instances;
}

LabelChoice choose_label(const Evidence& evidence, std::span<const NumberedCrown> crowns) {
  using Candidate = std::pair<float, Label>;
  constexpr float floor = 1e-4F;
  constexpr Candidate none{-1e9F, Label::gum};
  std::array<Candidate, 2> teeth{none, none};
  for (const auto& [tooth, instance] : crowns) {
    const auto distance_mm2 =
        static_cast<float>((instance.centre_mm - evidence.crown_centre_mm.cast<double>()).squaredNorm());
    if (distance_mm2 > square(vote_reach_mm + 1.5)) continue;
    // The classes help to part two crowns even when both have the wrong number.
    const float likeness = evidence.probabilities.dot(instance.probabilities) / instance.probabilities.norm();
    Candidate candidate{-distance_mm2 / 12 + 0.5F * std::log(likeness + floor), label_of(tooth)};
    if (candidate > teeth[0]) std::swap(candidate, teeth[0]);
    teeth[1] = std::max(teeth[1], candidate);
  }
  const float gum = evidence.probabilities[0];
  const float rugae = evidence.probabilities[1];
  const float log_tooth = teeth[0] == none ? none.first : std::log(evidence.tooth_probability() + floor);
  std::array<Candidate, 4> candidates{{{std::log(gum + floor), Label::gum},
                                       {std::log(rugae + floor / 2), Label::rugae},
                                       {log_tooth, teeth[0].second},
                                       {log_tooth + teeth[1].first - teeth[0].first, teeth[1].second}}};
  std::ranges::sort(candidates, std::greater{});
  return {candidates[0].second, candidates[1].second, candidates[0].first - candidates[1].first};
}

}  // namespace palatrace
