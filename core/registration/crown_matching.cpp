#include "core/registration/crown_matching.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace palatrace {
namespace {

constexpr double tolerance_mm = 0.08;
constexpr double clear_likeness = 0.7;   ///< Good enough to stop searching.
constexpr double least_likeness = 0.35;  ///< For crowns that also carry the same number.
constexpr double furthest_travel_mm = 15;

struct Placed {
  Tooth tooth;
  const Patch& patch;
  Vec3 centre_mm;
  ToothAxes axes;
};

Placed place(const JawSurfaces& jaw, Tooth tooth) {
  const Crown& crown = jaw.arch.crowns.at(tooth);
  const Mat3 jaw_from_scan = jaw.arch.jaw_from_scan.linear();
  const auto& [mesial, buccal, occlusal] = crown.crown_axes;
  return {tooth,
          jaw.crowns.at(tooth),
          jaw.arch.jaw_from_scan * crown.centre_mm,
          {jaw_from_scan * mesial, jaw_from_scan * buccal, jaw_from_scan * occlusal}};
}

/// Turns to start from, the likeliest first.
std::vector<Vec3> starting_turns_rad(const ToothAxes& axes, bool thorough) {
  std::vector<Vec3> turns{Vec3::Zero()};
  if (!thorough) return turns;
  for (const double spin_deg : {30, -30, 60, -60, 90, -90}) turns.emplace_back(radians(spin_deg) * axes.occlusal);
  for (const double lean_deg : {25, -25})
    turns.insert(turns.end(), {radians(lean_deg) * axes.mesial, radians(lean_deg) * axes.buccal});
  return turns;
}

CrownMatch fit_crown(const Placed& pre, const Placed& post, bool thorough) {
  // A crown that erupted further, or whose gum swelled, is judged by the part that both scans can hold.
  const double to_smaller = std::clamp(pre.patch.area_mm2() / post.patch.area_mm2(), 1.0, 2.0);
  const auto likeness_of = [&](const Agreement& agreement) {
    return (agreement.share - agreement.near_miss_share) * to_smaller;
  };
  const std::vector<OrientedPoint> few = thinned(pre.patch.points(), 160);
  Pose pose = Pose::Identity();
  double best_likeness = -1;
  for (const Vec3& turn_rad : starting_turns_rad(pre.axes, thorough)) {
    const Pose found =
        align(few, post.patch, motion_about(pre.centre_mm, turn_rad, post.centre_mm - pre.centre_mm), 1.5, 0.15);
    const double likeness = likeness_of(measure_agreement(few, post.patch, found, tolerance_mm));
    if (likeness > best_likeness) std::tie(best_likeness, pose) = std::pair(likeness, found);
    if (likeness > clear_likeness) break;
  }
  if (best_likeness < 0.6 * least_likeness) return {pre.tooth, post.tooth, {pose}, 0, 0, best_likeness};

  const std::vector<OrientedPoint> many = thinned(pre.patch.points(), 2000);
  pose = align(many, post.patch, pose, 0.1, 0.06);
  const Agreement agreement = measure_agreement(many, post.patch, pose, tolerance_mm);
  // A scanner's errors are alike over a millimetre or two, so the points count as far fewer than they are.
  constexpr double independent_area_mm2 = 4;
  const double independent_count = agreement.share * pre.patch.area_mm2() / independent_area_mm2;
  const TwistMatrix covariance =
      (square(agreement.residual_mm) + square(0.005)) * inverted(independent_count * agreement.information);
  return {pre.tooth,
          post.tooth,
          {pose, mean_point_mm(many), covariance},
          std::min(1.0, agreement.share * to_smaller),
          agreement.residual_mm,
          likeness_of(agreement)};
}

}  // namespace

std::vector<CrownMatch> match_crowns(const JawSurfaces& pre, const JawSurfaces& post, const std::set<Tooth>& pre_fixed,
                                     const std::set<Tooth>& post_fixed) {
  std::set<Tooth> pre_taken;
  std::set<Tooth> post_taken;
  std::vector<CrownMatch> matches;

  const auto fit_free_pairs = [&](bool thorough) {
    std::vector<std::pair<Placed, Placed>> pairs;
    for (const auto& [before, before_patch] : pre.crowns) {
      for (const auto& [after, after_patch] : post.crowns) {
        if (pre_taken.contains(before) || post_taken.contains(after)) continue;
        const std::pair pair(place(pre, before), place(post, after));
        const bool may_differ = thorough && !(pre_fixed.contains(before) && post_fixed.contains(after));
        if (before == after ||
            (may_differ && (pair.first.centre_mm - pair.second.centre_mm).norm() < furthest_travel_mm))
          pairs.push_back(pair);
      }
    }
    std::vector<std::optional<CrownMatch>> fits(pairs.size());
    tbb::parallel_for(std::size_t{0}, pairs.size(),
                      [&](std::size_t i) { fits[i] = fit_crown(pairs[i].first, pairs[i].second, thorough); });
    std::ranges::stable_sort(fits, std::greater{}, [](const auto& fit) { return fit->likeness; });
    for (const auto& fit : fits) {
      const bool is_match = !thorough               ? fit->likeness > clear_likeness
                            : fit->pre == fit->post ? fit->likeness > least_likeness
                                                    : fit->is_sure();
      if (!is_match || pre_taken.contains(fit->pre) || post_taken.contains(fit->post)) continue;
      pre_taken.insert(fit->pre);
      post_taken.insert(fit->post);
      matches.push_back(*fit);
    }
  };
  fit_free_pairs(false);
  fit_free_pairs(true);
  std::ranges::sort(matches, {}, &CrownMatch::pre);
  return matches;
}

}  // namespace palatrace
