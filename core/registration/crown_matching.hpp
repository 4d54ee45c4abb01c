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

/// Pairs crowns by shape. Teeth in `pre_fixed` and `post_fixed` have users' numbers: two of those pair only by number.
std::vector<CrownMatch> match_crowns(const JawSurfaces& pre, const JawSurfaces& post, const std::set<Tooth>& pre_fixed,
                                     const std::set<Tooth>& post_fixed);

}  // namespace palatrace
