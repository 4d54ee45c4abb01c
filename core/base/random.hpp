#pragma once

#include <cstdint>
#include <random>

#include "core/base/geometry.hpp"

namespace palatrace {

/// Seeded random numbers, for simulation and training.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double uniform(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
  double normal(double deviation) { return deviation * standard_normal_(engine_); }
  bool chance(double probability) { return uniform(0, 1) < probability; }
  std::size_t index(std::size_t count) { return std::uniform_int_distribution<std::size_t>(0, count - 1)(engine_); }
  Vec3 normal_vector(double deviation) { return Vec3{normal(deviation), normal(deviation), normal(deviation)}; }
  Vec3 direction() { return normal_vector(1).normalized(); }

  /// Any rotation, and a shift of up to `reach_mm` along each axis.
  Pose pose(double reach_mm) {
    Pose result(Eigen::Quaterniond{normal(1), normal(1), normal(1), normal(1)}.normalized());
    result.translation() = reach_mm * Vec3{uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)};
    return result;
  }

 private:
  std::mt19937_64 engine_;
  std::normal_distribution<double> standard_normal_;
};

}  // namespace palatrace
