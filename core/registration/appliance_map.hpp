#pragma once

#include "core/registration/patch.hpp"

namespace palatrace {

/// Where an appliance lies on a palate, seen from the biting side: a button, a bar, an expander's
/// screw or a miniscrew. It goes by one scan's shape alone, so an appliance that is in both scans cannot hide.
class ApplianceMap {
 public:
  /// All points are in their jaw's frame.
  ApplianceMap(std::span<const OrientedPoint> palate, const PointIndex& teeth);

  /// Includes a margin, where the appliance presses on the mucosa.
  [[nodiscard]] bool covers(const Vec3& point_mm) const;

 private:
  Eigen::ArrayXXf covered_;
};

}  // namespace palatrace
