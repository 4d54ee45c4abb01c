#pragma once

#include "core/movement/comparison.hpp"
#include "core/registration/scanner_warp.hpp"

namespace palatrace {

struct JudgedSuperimposition {
  Superimposition summary;
  UncertainPose fit;  ///< From the pre-treatment jaw's frame to the post-treatment jaw's.
};

/// Superimposes on the chosen reference, and says how far that can be trusted. Throws UnmeasurableError.
JudgedSuperimposition superimpose(const ComparedScan& pre_scan, const ComparedScan& post_scan, const JawSurfaces& pre,
                                  const JawSurfaces& post, std::span<const CrownMatch> matches, const ScannerWarp& warp,
                                  const Renumbering& pre_renumbering, const ComparisonSettings& settings);

struct ErrorBounds {
  double translation_mm;
  double rotation_deg;
};

/// 95% bounds on the lengths of a twist's two halves.
ErrorBounds error_bounds(const TwistMatrix& covariance);

/// The usual limits of clinical relevance. A result that may be off by more is not given as measured.
inline constexpr ErrorBounds relevant_error{0.5, 2.0};

}  // namespace palatrace
