#pragma once

#include <set>

#include "core/registration/icp.hpp"
#include "core/registration/jaw_surfaces.hpp"

namespace palatrace {

/// One crown found in both scans.
struct CrownMatch {
  Tooth pre;
  Tooth post;
  UncertainPose fit;  ///< From the pre-treatment jaw's frame to the post-treatment jaw's.
  double overlap;     ///< The share of the smaller crown that lies on the other.
  double residual_mm;
  /// The overlap less the share that nearly does. Crowns that only look alike have as many near misses as hits.
  double likeness;

  /// Two different teeth hardly ever come up to this, even in one mouth.
  [[nodiscard]] bool is_sure() const { return likeness >= 0.55; }
};

/// Two crowns that the user says are one tooth. They pair with no others, and a poorer fit is accepted of them.
struct HandPair {
  Tooth pre;
  Tooth post;
  std::optional<Pose> post_from_pre;  ///< Where the fit starts, between the scans' own coordinates.
};

/// Earlier fits of crowns, with the jaws' frames that they were made in.
struct RememberedFit {
  CrownMatch match;
  Pose pre_frame;
  Pose post_frame;
};
/// By the two crowns' fingerprints, and whether every start was tried.
using CrownFitMemory = std::map<std::tuple<std::uint64_t, std::uint64_t, bool>, RememberedFit>;

/// Pairs crowns by shape. Teeth in `pre_fixed` and `post_fixed` have users' numbers: two of those pair only by number.
std::vector<CrownMatch> match_crowns(const JawSurfaces& pre, const JawSurfaces& post, const std::set<Tooth>& pre_fixed,
                                     const std::set<Tooth>& post_fixed, std::span<const HandPair> hand_pairs = {},
                                     CrownFitMemory* memory = nullptr);

/// Looks for a crown on any part of another jaw's surface, labelled or not, starting at each of `places_mm` in turn.
/// Gives the pose between the jaws' frames, when the crown is surely there.
std::optional<Pose> find_crown(const JawSurfaces& jaw, Tooth tooth, const Patch& surface,
                               std::span<const Vec3> places_mm);

}  // namespace palatrace
