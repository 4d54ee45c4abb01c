#pragma once

#include "core/registration/crown_matching.hpp"
#include "core/registration/palate_cells.hpp"
#include "core/registration/variance_components.hpp"

namespace palatrace {

/// What the teeth do near one place on the palate.
struct ToothInfluence {
  double distance_mm;        ///< To the nearest crown.
  Vec3 pull_mm;              ///< The movement of the crowns nearby, the nearest counting most.
  double unrest_mm;          ///< Its size, in which opposite movements do not cancel.
  Vec3 away = Vec3::Zero();  ///< The gradient of the distance.
};

std::vector<ToothInfluence> tooth_influences(std::span<const Vec3> places_mm, const JawSurfaces& pre,
                                             std::span<const CrownMatch> matches, const Pose& post_from_pre);

/// The model's first modes move the palate's halves against each other. The very first parts them by its amplitude.
inline constexpr int half_mode_count = 6;

/// The ways in which a palate is known to change between scans. How much each applies is left to the data.
MixedModel tissue_change_model(std::span<const Reading> readings, std::span<const Vec3> centres_mm,
                               std::span<const ToothInfluence> influences, const Vec3& pivot_mm);

/// Growth lowers the rugae, the first most, and leaves the vault behind them.
MixedModel with_growth(MixedModel model, std::span<const Reading> readings, std::span<const Vec3> centres_mm);

}  // namespace palatrace
