#pragma once

#include <optional>

#include "core/registration/patch.hpp"

namespace palatrace {

/// A small rigid motion about a pivot: a rotation vector in radians, then a shift in millimetres.
using Twist = Eigen::Matrix<double, 6, 1>;
using TwistMatrix = Eigen::Matrix<double, 6, 6>;

/// How far a twist moves a point at `arm_mm` from its pivot, along `direction`.
inline Twist twist_gradient(const Vec3& arm_mm, const Vec3& direction) {
  return (Twist() << arm_mm.cross(direction), direction).finished();
}

/// A pose with the covariance of its error, as a twist about a point. Both are in the source's frame.
struct UncertainPose {
  Pose target_from_source = Pose::Identity();
  Vec3 pivot_mm = Vec3::Zero();
  TwistMatrix covariance = TwistMatrix::Zero();

  [[nodiscard]] TwistMatrix covariance_about(const Vec3& point_mm) const;
};

/// A source point's counterpart on the target, in the source's frame.
struct Contact {
  Vec3 offset_mm;
  Vec3 target_normal;
  Vec3 normal;  ///< The mean of both surfaces' normals, along which their curvature cancels.

  [[nodiscard]] double gap_mm() const { return offset_mm.dot(normal); }
};

/// Empty where the target faces away, or ends more than `slack_mm` short of the point.
std::optional<Contact> find_contact(const OrientedPoint& source, const Patch& target, const Pose& target_from_source,
                                    double slack_mm);

/// Robust point-to-plane ICP. Gaps much wider than the scale do not pull, and the scale shrinks from `start_scale_mm`
/// to `end_scale_mm`.
Pose align(std::span<const OrientedPoint> source, const Patch& target, Pose target_from_source, double start_scale_mm,
           double end_scale_mm);

struct Agreement {
  double share = 0;                               ///< Of the source's points, those that lie on the target.
  double near_miss_share = 0;                     ///< Those that miss it by up to the tolerance again.
  double residual_mm = 0;                         ///< Their root mean square gap.
  TwistMatrix information = TwistMatrix::Zero();  ///< Their mean squared gradient, about the source's mean point.
};

Agreement measure_agreement(std::span<const OrientedPoint> source, const Patch& target, const Pose& target_from_source,
                            double tolerance_mm);

TwistMatrix inverted(const TwistMatrix& information);

}  // namespace palatrace
