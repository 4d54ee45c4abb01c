#pragma once

#include <algorithm>
#include <array>

#include "core/base/random.hpp"

namespace palatrace {

/// 0 at `from`, 1 at `to`, and level at both.
inline double smooth_step(double value, double from, double to) {
  const double fraction = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return fraction * fraction * (3 - 2 * fraction);
}

/// 1 at no offset, falling smoothly to 0.37 at `reach`.
inline double bump(double offset, double reach) { return std::exp(-square(offset / reach)); }

/// A random function of space, with a mean of 0 and a deviation of 1, that changes little within `scale_mm`.
class SmoothField {
 public:
  SmoothField(double scale_mm, Random& random) {
    for (Wave& wave : waves_) wave = {random.normal_vector(1 / scale_mm), random.uniform(0, 2 * std::numbers::pi)};
  }

  double operator()(const Vec3& point_mm) const {
    double sum = 0;
    for (const Wave& wave : waves_) sum += std::cos(static_cast<float>(wave.rad_per_mm.dot(point_mm) + wave.phase_rad));
    return sum * std::sqrt(2.0 / wave_count);
  }

 private:
  struct Wave {
    Vec3 rad_per_mm;
    double phase_rad;
  };
  static constexpr int wave_count = 24;
  std::array<Wave, wave_count> waves_;
};

}  // namespace palatrace
