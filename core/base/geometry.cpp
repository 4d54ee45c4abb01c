#include "core/base/geometry.hpp"

namespace palatrace {

Vec3 rotation_vector(const Mat3& rotation) {
  const Eigen::AngleAxisd turn(rotation);
  return turn.axis() * turn.angle();
}

Mat3 rotation_from_vector(const Vec3& rotation_rad) {
  const double angle_rad = rotation_rad.norm();
  if (angle_rad == 0) return Mat3::Identity();
  return Eigen::AngleAxisd(angle_rad, rotation_rad / angle_rad).toRotationMatrix();
}

Pose motion_about(const Vec3& pivot_mm, const Vec3& rotation_rad, const Vec3& shift_mm) {
  Pose motion = Pose::Identity();
  motion.linear() = rotation_from_vector(rotation_rad);
  motion.translation() = pivot_mm + shift_mm - motion.linear() * pivot_mm;
  return motion;
}

}  // namespace palatrace
