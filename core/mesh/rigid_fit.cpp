#include "core/mesh/rigid_fit.hpp"

#include <Eigen/SVD>

namespace palatrace {

Pose fit_rigid(std::span<const PointPair> pairs) {
  double total = 0;
  Vec3 source_mean_mm = Vec3::Zero();
  Vec3 target_mean_mm = Vec3::Zero();
  for (const PointPair& pair : pairs) {
    total += pair.weight;
    source_mean_mm += pair.weight * pair.source_mm;
    target_mean_mm += pair.weight * pair.target_mm;
  }
  if (total <= 0) return Pose::Identity();
  source_mean_mm /= total;
  target_mean_mm /= total;

  Mat3 covariance = Mat3::Zero();
  for (const PointPair& pair : pairs)
    covariance += pair.weight * (pair.target_mm - target_mean_mm) * (pair.source_mm - source_mean_mm).transpose();
  const Eigen::JacobiSVD<Mat3, Eigen::ComputeFullU | Eigen::ComputeFullV> svd(covariance);
  const double handedness = (svd.matrixU() * svd.matrixV().transpose()).determinant() < 0 ? -1 : 1;
  Pose target_from_source = Pose::Identity();
  target_from_source.linear() = svd.matrixU() * Vec3(1, 1, handedness).asDiagonal() * svd.matrixV().transpose();
  target_from_source.translation() = target_mean_mm - target_from_source.linear() * source_mean_mm;
  return target_from_source;
}

}  // namespace palatrace
