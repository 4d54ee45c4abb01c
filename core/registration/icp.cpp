#include "core/registration/icp.hpp"

#include <Eigen/Cholesky>

namespace palatrace {

TwistMatrix UncertainPose::covariance_about(const Vec3& point_mm) const {
  TwistMatrix change = TwistMatrix::Identity();
  for (int axis = 0; axis < 3; ++axis) change.row(3 + axis) = twist_gradient(point_mm - pivot_mm, Vec3::Unit(axis));
  return change * covariance * change.transpose();
}

std::optional<Contact> find_contact(const OrientedPoint& source, const Patch& target, const Pose& target_from_source,
                                    double slack_mm) {
  const Vec3 query_mm = target_from_source * source.point_mm;
  const OrientedPoint* nearest = target.nearest(query_mm);
  if (nearest == nullptr) return std::nullopt;
  const Vec3 target_normal = target_from_source.linear().transpose() * nearest->normal;
  if (target_normal.dot(source.normal) < 0.5) return std::nullopt;
  const Contact contact{target_from_source.linear().transpose() * (nearest->point_mm - query_mm), target_normal,
                        (source.normal + target_normal).normalized()};
  if (contact.offset_mm.squaredNorm() - square(contact.gap_mm()) > square(slack_mm + 0.3 * std::abs(contact.gap_mm())))
    return std::nullopt;
  return contact;
}

Pose align(std::span<const OrientedPoint> source, const Patch& target, Pose target_from_source, double start_scale_mm,
           double end_scale_mm) {
  const Vec3 pivot_mm = mean_point_mm(source);
  double scale_mm = start_scale_mm;
  for (int iteration = 0; iteration < 25; ++iteration) {
    TwistMatrix information = TwistMatrix::Zero();
    Twist pull = Twist::Zero();
    for (const OrientedPoint& point : source) {
      const auto contact = find_contact(point, target, target_from_source, 0.3 + scale_mm);
      if (!contact) continue;
      const double weight = 1 / square(1 + square(contact->gap_mm() / scale_mm));
      const Twist gradient = twist_gradient(point.point_mm - pivot_mm, contact->normal);
      information.noalias() += weight * gradient * gradient.transpose();
      pull += weight * contact->gap_mm() * gradient;
    }
    information.diagonal().array() += 1e-3 * information.bottomRightCorner<3, 3>().trace();  // Damps what nothing pins.
    const Twist step = inverted(information) * pull;
    target_from_source = target_from_source * motion_about(pivot_mm, step.head<3>(), step.tail<3>());
    const double step_mm = step.tail<3>().norm() + 5 * step.head<3>().norm();
    if (scale_mm <= end_scale_mm && step_mm < 0.01 * scale_mm) break;
    if (step_mm < scale_mm) scale_mm = std::max(end_scale_mm, 0.65 * scale_mm);
  }
  return target_from_source;
}

Agreement measure_agreement(std::span<const OrientedPoint> source, const Patch& target, const Pose& target_from_source,
                            double tolerance_mm) {
  const Vec3 pivot_mm = mean_point_mm(source);
  Agreement agreement;
  double count = 0;
  double near_misses = 0;
  for (const OrientedPoint& point : source) {
    const auto contact = find_contact(point, target, target_from_source, 0.35);
    if (!contact || std::abs(contact->gap_mm()) > 2 * tolerance_mm) continue;
    if (std::abs(contact->gap_mm()) > tolerance_mm) {
      ++near_misses;
      continue;
    }
    const Twist gradient = twist_gradient(point.point_mm - pivot_mm, contact->normal);
    agreement.information.noalias() += gradient * gradient.transpose();
    agreement.residual_mm += square(contact->gap_mm());
    ++count;
  }
  if (count == 0) return agreement;
  const auto total = static_cast<double>(source.size());
  return {count / total, near_misses / total, std::sqrt(agreement.residual_mm / count), agreement.information / count};
}

TwistMatrix inverted(const TwistMatrix& information) {
  return (information + 1e-9 * TwistMatrix::Identity()).llt().solve(TwistMatrix::Identity());
}

}  // namespace palatrace
