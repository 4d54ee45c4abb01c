#pragma once

#include "core/registration/tissue_change.hpp"

namespace palatrace {

/// The rigid part of what the readings show, as a twist about their pivot.
struct PalateEstimate {
  Twist twist;
  TwistMatrix covariance;
  double split_mm;
  double growth_probability;  ///< That the front of the palate has moved vertically against the vault.
  /// How the twist changes when the front, the back, the right or the left third of the readings is left out.
  std::array<Twist, 4> without_parts;
  std::vector<bool> weighty_cells;  ///< The fewest that carry four fifths of the weight.
};

PalateEstimate estimate_palate(std::span<const Reading> readings, std::span<const Vec3> centres_mm,
                               std::span<const ToothInfluence> influences, const Vec3& pivot_mm, bool is_child);

}  // namespace palatrace
