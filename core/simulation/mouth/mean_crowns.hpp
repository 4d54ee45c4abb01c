#pragma once

#include <array>
#include <string_view>

namespace palatrace {

/// One type of upper left tooth. Its own frame has x distal, y buccal and z occlusal, and azimuths run from x toward y.
struct MeanCrown {
  static constexpr int azimuth_count = 40;
  static constexpr int ring_count = 24;
  static constexpr double last_polar_angle_deg = 144;
  static constexpr double radius_step_mm = 1.0 / 30;
  static constexpr int margin_count = 16;

  std::array<double, 3> origin_mm;                   ///< In the jaw's frame.
  double yaw_deg;                                    ///< From the jaw's x to the tooth's.
  std::array<double, margin_count> margin_radii_mm;  ///< Of the gum line, from the z axis, at even steps of azimuth.
  std::array<double, margin_count> margin_heights_mm;
  /// A cubic B-spline of the surface's distance from the origin: rings from the occlusal pole down, each a row of
  /// two-digit hexadecimal multiples of `radius_step_mm`.
  std::string_view radii;
};

/// Central incisor to second molar.
const std::array<MeanCrown, 7>& mean_crowns();

}  // namespace palatrace
