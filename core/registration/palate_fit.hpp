#pragma once

#include "core/registration/scanner_warp.hpp"

namespace palatrace {

struct PalateFit {
  UncertainPose fit;              ///< From the pre-treatment jaw's frame to the post-treatment jaw's.
  double shared_area_mm2 = 0;     ///< Of the region, what both scans hold at a safe distance from the teeth.
  double relief_correlation = 0;  ///< How alike the rugae are: about 0 for strangers, and 1 at best.
  double split_mm = 0;            ///< How far the halves have parted.
  double growth_probability = 0;  ///< That the front of the palate has descended against the vault.
  double appliance_area_mm2 = 0;  ///< Of the region, what an appliance covers on either scan.
  /// How the pose changes, about its pivot, when the front, the back, the right or the left third is left out.
  std::array<Twist, 4> without_parts;
  std::vector<Index> stable_faces;  ///< The pre-treatment faces that carry most of the weight.
};

/// Superimposes on `region_faces` of the pre-treatment surface, allowing for tissue that changed.
/// Empty when the scans share too little of that region.
std::optional<PalateFit> fit_palate(const Mesh& pre_surface, std::span<const Index> region_faces,
                                    const JawSurfaces& pre, const JawSurfaces& post,
                                    std::span<const CrownMatch> matches, const ScannerWarp& warp);

}  // namespace palatrace
