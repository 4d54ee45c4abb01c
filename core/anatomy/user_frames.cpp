#include "core/anatomy/user_frames.hpp"

#include <Eigen/Eigenvalues>

#include "core/base/error.hpp"

namespace palatrace {

Pose frame_from_landmarks(const JawLandmarks& landmarks) {
  constexpr double least_triangle_mm2 = 100;
  constexpr double least_depth_mm = 2;
  constexpr double least_raphe_spread_mm = 2;
  const auto& [first_cusp_mm, second_cusp_mm, edge_mm] = landmarks.occlusal_mm;
  const Vec3 middle_mm = (landmarks.raphe_mm[0] + landmarks.raphe_mm[1] + landmarks.raphe_mm[2]) / 3;
  const Vec3 area_vector_mm2 = (first_cusp_mm - edge_mm).cross(second_cusp_mm - edge_mm) / 2;
  const double depth_mm = area_vector_mm2.normalized().dot(edge_mm - middle_mm);
  const Vec3 z = std::copysign(1.0, depth_mm) * area_vector_mm2.normalized();

  // A plane through three points that nearly lie in a line would tilt at random, so it is held upright.
  Mat3 spread_mm2 = Mat3::Zero();
  for (const Vec3& point_mm : landmarks.raphe_mm) {
    const Vec3 offset_mm = point_mm - middle_mm - (point_mm - middle_mm).dot(z) * z;
    spread_mm2 += offset_mm * offset_mm.transpose() / 3;
  }
  const Eigen::SelfAdjointEigenSolver<Mat3> solver(spread_mm2);
  const double forwardness =
      solver.eigenvectors().col(2).dot((edge_mm - (first_cusp_mm + second_cusp_mm) / 2).normalized());
  if (area_vector_mm2.norm() < least_triangle_mm2 || std::abs(depth_mm) < least_depth_mm ||
      solver.eigenvalues()[2] < square(least_raphe_spread_mm) || std::abs(forwardness) < 0.8) {
    throw Error("These six points fix no frame. Place them again, in the order asked and well apart.");
  }
  const Vec3 y = std::copysign(1.0, forwardness) * solver.eigenvectors().col(2);
  Pose frame = Pose::Identity();
  frame.linear() << y.cross(z).transpose(), y.transpose(), z.transpose();
  frame.translation() = -frame.linear() * middle_mm;
  return frame;
}

}  // namespace palatrace
