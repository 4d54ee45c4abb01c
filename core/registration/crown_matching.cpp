#include "core/registration/crown_matching.hpp"

#include <oneapi/tbb/parallel_for_each.h>

namespace palatrace {
namespace {

constexpr double agreement_mm = 0.08;
constexpr double clear_likeness = 0.7;   ///< Good enough to stop searching.
constexpr double least_likeness = 0.35;  ///< For crowns that also carry the same number.
constexpr double least_refined_likeness = 0.6 * least_likeness;
constexpr double least_fitted_area_mm2 = 3;  ///< What is left of a crown that is all but masked fits anywhere.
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

/// Poses that put a crown's centre at `place_mm`, the likeliest turn first.
std::vector<Pose> starting_poses(const Placed& crown, const Vec3& place_mm, bool thorough) {
  const ToothAxes& axes = crown.axes;
  std::vector<Pose> poses;
  const auto add = [&](const Vec3& turn_rad) {
    poses.push_back(motion_about(crown.centre_mm, turn_rad, place_mm - crown.centre_mm));
  };
  add(Vec3::Zero());
  if (!thorough) return poses;
  for (const double spin_deg : {30, -30, 60, -60, 90, -90}) add(radians(spin_deg) * axes.occlusal);
  for (const double lean_deg : {25, -25}) {
    add(radians(lean_deg) * axes.mesial);
    add(radians(lean_deg) * axes.buccal);
  }
  return poses;
}

double likeness_of(const Agreement& agreement, double to_smaller) {
  return (agreement.share - agreement.near_miss_share) * to_smaller;
}

/// `match` with its fit made exact on these points of the first crown.
CrownMatch refined(CrownMatch match, std::span<const OrientedPoint> points, const Patch& target, double start_scale_mm,
                   double to_smaller) {
  const std::vector<OrientedPoint> many = thinned(points, 2000);
  const Pose pose = align(many, target, match.fit.target_from_source, start_scale_mm, 0.06);
  const Agreement agreement = measure_agreement(many, target, pose, agreement_mm);
  // A scanner's errors are alike over a millimetre or two, so the points count as far fewer than they are.
  constexpr double independent_area_mm2 = 4;
  const double independent_count = agreement.share * area_of_mm2(points) / independent_area_mm2;
  match.fit = {pose, mean_point_mm(many),
               (square(agreement.residual_mm) + square(0.005)) * inverted(independent_count * agreement.information)};
  match.overlap = std::min(1.0, agreement.share * to_smaller);
  match.residual_mm = agreement.residual_mm;
  match.likeness = likeness_of(agreement, to_smaller);
  return match;
}

/// A band hides a molar's sides and can pull its fit askew. Its biting surface then stands for it, at a discount.
CrownMatch despite_band(const CrownMatch& whole, const Placed& crown, const Patch& target) {
  if (whole.likeness > clear_likeness || crown.tooth.position() < (crown.tooth.is_primary() ? 5 : 6)) return whole;
  std::vector<OrientedPoint> biting;
  std::ranges::copy_if(crown.patch.points(), std::back_inserter(biting), [&](const OrientedPoint& point) {
    return (point.point_mm - crown.centre_mm).dot(crown.axes.occlusal) > 0 &&
           point.normal.dot(crown.axes.occlusal) > 0.6;
  });
  if (biting.size() < crown.patch.points().size() / 6) return whole;
  CrownMatch top = refined(whole, biting, target, 0.4, 1);
  top.likeness *= 0.75;
  top.overlap *= static_cast<double>(biting.size()) / static_cast<double>(crown.patch.points().size());
  return top.is_sure() && top.likeness > whole.likeness ? top : whole;
}

/// `to_smaller` scales shares of the first crown to shares of the smaller one.
CrownMatch fit_from(const Placed& pre, Tooth post, const Patch& target, std::span<const Pose> starts,
                    double to_smaller) {
  if (std::min(pre.patch.area_mm2(), target.area_mm2()) < least_fitted_area_mm2) return {pre.tooth, post, {}, 0, 0, 0};
  const std::vector<OrientedPoint> few = thinned(pre.patch.points(), 160);
  Pose pose = Pose::Identity();
  double best_likeness = -1;
  for (const Pose& start : starts) {
    const Pose found = align(few, target, start, 1.5, 0.15);
    const double likeness = likeness_of(measure_agreement(few, target, found, agreement_mm), to_smaller);
    if (likeness > best_likeness) std::tie(best_likeness, pose) = std::pair(likeness, found);
    if (likeness > clear_likeness) break;
  }
  const CrownMatch rough{pre.tooth, post, {pose}, 0, 0, best_likeness};
  if (best_likeness < least_refined_likeness) return rough;
  return despite_band(refined(rough, pre.patch.points(), target, 0.1, to_smaller), pre, target);
}

CrownMatch fit_crown(const Placed& pre, const Placed& post, std::span<const Pose> starts) {
  // A crown that erupted further, or whose gum swelled, is judged by the part that both scans can hold.
  return fit_from(pre, post.tooth, post.patch, starts,
                  std::clamp(pre.patch.area_mm2() / post.patch.area_mm2(), 1.0, 2.0));
}

/// The same fit in the frames of now. Empty when they turned so far that a fit from them might end elsewhere.
std::optional<CrownMatch> recalled(const RememberedFit& old, const Pose& pre_frame, const Pose& post_frame) {
  const Pose pre_from_old = pre_frame * old.pre_frame.inverse();
  const Pose post_from_old = post_frame * old.post_frame.inverse();
  if (rotation_vector(pre_from_old.linear().transpose() * post_from_old.linear()).norm() > radians(1))
    return std::nullopt;
  TwistMatrix turn = TwistMatrix::Zero();
  turn.topLeftCorner<3, 3>() = turn.bottomRightCorner<3, 3>() = pre_from_old.linear();
  CrownMatch match = old.match;
  match.fit = {post_from_old * match.fit.target_from_source * pre_from_old.inverse(), pre_from_old * match.fit.pivot_mm,
               turn * match.fit.covariance * turn.transpose()};
  return match;
}

std::vector<std::optional<CrownMatch>> fit_pairs(const JawSurfaces& pre, const JawSurfaces& post,
                                                 std::span<const std::pair<Placed, Placed>> pairs, bool thorough,
                                                 CrownFitMemory& memory) {
  const auto key = [&](std::size_t i) {
    return std::tuple(pre.crown_fingerprints.at(pairs[i].first.tooth),
                      post.crown_fingerprints.at(pairs[i].second.tooth), thorough);
  };
  std::vector<std::optional<CrownMatch>> fits(pairs.size());
  std::vector<std::size_t> new_pairs;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (const auto old = memory.find(key(i)); old != memory.end())
      fits[i] = recalled(old->second, pre.arch.jaw_from_scan, post.arch.jaw_from_scan);
    if (fits[i]) {
      fits[i]->pre = pairs[i].first.tooth;
      fits[i]->post = pairs[i].second.tooth;
    } else {
      new_pairs.push_back(i);
    }
  }
  tbb::parallel_for_each(new_pairs, [&](std::size_t i) {
    const auto& [before, after] = pairs[i];
    fits[i] = fit_crown(before, after, starting_poses(before, after.centre_mm, thorough));
  });
  for (const std::size_t i : new_pairs)
    memory.insert_or_assign(key(i), RememberedFit{*fits[i], pre.arch.jaw_from_scan, post.arch.jaw_from_scan});
  return fits;
}

CrownMatch fit_hand_pair(const JawSurfaces& pre, const JawSurfaces& post, const HandPair& pair) {
  const Placed before = place(pre, pair.pre);
  const Placed after = place(post, pair.post);
  if (!pair.post_from_pre) return fit_crown(before, after, starting_poses(before, after.centre_mm, true));
  const std::array<Pose, 1> start{post.arch.jaw_from_scan * *pair.post_from_pre * pre.arch.jaw_from_scan.inverse()};
  return fit_crown(before, after, start);
}

}  // namespace

std::vector<CrownMatch> match_crowns(const JawSurfaces& pre, const JawSurfaces& post, const std::set<Tooth>& pre_fixed,
                                     const std::set<Tooth>& post_fixed, std::span<const HandPair> hand_pairs,
                                     CrownFitMemory* memory) {
  std::set<Tooth> pre_taken;
  std::set<Tooth> post_taken;
  std::vector<CrownMatch> matches;
  for (const HandPair& pair : hand_pairs) {
    if (!pre.crowns.contains(pair.pre) || !post.crowns.contains(pair.post) || pre_taken.contains(pair.pre) ||
        post_taken.contains(pair.post))
      continue;
    pre_taken.insert(pair.pre);
    post_taken.insert(pair.post);
    const CrownMatch fit = fit_hand_pair(pre, post, pair);
    if (fit.likeness >= least_refined_likeness) matches.push_back(fit);
  }

  CrownFitMemory own_memory;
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
    auto fits = fit_pairs(pre, post, pairs, thorough, memory ? *memory : own_memory);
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

std::optional<Pose> find_crown(const JawSurfaces& jaw, Tooth tooth, const Patch& surface,
                               std::span<const Vec3> places_mm) {
  const Placed crown = place(jaw, tooth);
  for (const bool thorough : {false, true}) {
    std::vector<Pose> starts;
    for (const Vec3& place_mm : places_mm) starts.append_range(starting_poses(crown, place_mm, thorough));
    const CrownMatch match = fit_from(crown, tooth, surface, starts, 1);
    if (match.is_sure()) return match.fit.target_from_source;
  }
  return std::nullopt;
}

}  // namespace palatrace
