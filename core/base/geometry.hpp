#pragma once

#include <Eigen/Geometry>
#include <numbers>

namespace palatrace {

using Vec3 = Eigen::Vector3d;
using Mat3 = Eigen::Matrix3d;
/// A rigid transform in millimetres, always named `target_from_source`.
using Pose = Eigen::Isometry3d;

constexpr double radians(double angle_deg) { return angle_deg * std::numbers::pi / 180; }
constexpr double degrees(double angle_rad) { return angle_rad * 180 / std::numbers::pi; }
constexpr double square(double value) { return value * value; }

/// The axis times the angle in radians.
Vec3 rotation_vector(const Mat3& rotation);
Mat3 rotation_from_vector(const Vec3& rotation_rad);

/// Turns about `pivot_mm`, then shifts.
Pose motion_about(const Vec3& pivot_mm, const Vec3& rotation_rad, const Vec3& shift_mm);

/// The part of `direction` at right angles to `unit_axis`, as a unit vector.
inline Vec3 unit_across(const Vec3& direction, const Vec3& unit_axis) {
  return (direction - direction.dot(unit_axis) * unit_axis).normalized();
}

}  // namespace palatrace
