#include "core/registration/scanner_warp.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <Eigen/Cholesky>

namespace palatrace {
namespace {

using Coefficients = ScannerWarp::Coefficients;
constexpr int unknown_count = Coefficients::RowsAtCompileTime;
using Square = Eigen::Matrix<double, unknown_count, unknown_count>;

Eigen::Matrix<double, ScannerWarp::term_count, 1> terms(const Vec3& point_mm) {
  const Vec3 p = (point_mm - Vec3(0, -22, -5)) / 28;
  return {p.x(),         p.y(),         p.z(),         p.x() * p.x(), p.y() * p.y(),
          p.z() * p.z(), p.x() * p.y(), p.y() * p.z(), p.z() * p.x()};
}

/// What one crown says of the warp: normal equations for the gaps that no rigid motion of the crown explains.
struct CrownStrain {
  Square information = Square::Zero();
  Coefficients pull = Coefficients::Zero();
  double gap_squares = 0;
  /// The rigid motion that the fit took each term for.
  Eigen::Matrix<double, 6, unknown_count> twist_of_warp = Eigen::Matrix<double, 6, unknown_count>::Zero();

  [[nodiscard]] double squares_left(const Coefficients& warp) const {
    return gap_squares - 2 * warp.dot(pull) + warp.dot(information * warp);
  }
};

CrownStrain crown_strain(const Patch& pre, const Patch& post, const UncertainPose& fit) {
  constexpr double outlier_scale_mm = 0.05;
  constexpr int width = 6 + unknown_count + 1;
  const std::vector<OrientedPoint> points = thinned(pre.points(), 2000);
  Eigen::Matrix<double, width, Eigen::Dynamic> rows(width, std::ssize(points));
  Eigen::Index count = 0;
  for (const OrientedPoint& point : points) {
    const auto contact = find_contact(point, post, fit.target_from_source, 0.3);
    if (!contact) continue;
    rows.col(count) << twist_gradient(point.point_mm - fit.pivot_mm, contact->normal),
        (contact->normal * terms(point.point_mm).transpose()).reshaped(), contact->gap_mm();
    rows.col(count++) /= 1 + square(contact->gap_mm() / outlier_scale_mm);
  }
  const Eigen::MatrixXd products = rows.leftCols(count) * rows.leftCols(count).transpose();
  const Eigen::MatrixXd rigid = inverted(products.topLeftCorner<6, 6>()) * products.topRightCorner<6, width - 6>();
  const Eigen::MatrixXd left =
      products.bottomRightCorner<width - 6, width - 6>() - products.bottomLeftCorner<width - 6, 6>() * rigid;
  return {left.topLeftCorner<unknown_count, unknown_count>(), left.col(unknown_count).head<unknown_count>(),
          left(unknown_count, unknown_count), rigid.leftCols<unknown_count>()};
}

Coefficients solved(const Square& information, const Coefficients& pull, double stiffness) {
  return (information + stiffness * Square::Identity()).llt().solve(pull);
}

/// The stiffness is chosen by leaving out one crown at a time. Local errors of the scanner, wear and brackets do not
/// carry from crown to crown, and so end in no warp.
Coefficients cross_validated(std::span<const CrownStrain> crowns) {
  constexpr std::size_t fewest_crowns = 8;
  constexpr double least_t_statistic = 2;
  if (crowns.size() < fewest_crowns) return Coefficients::Zero();
  CrownStrain all;
  for (const CrownStrain& crown : crowns) {
    all.information += crown.information;
    all.pull += crown.pull;
  }
  Coefficients best = Coefficients::Zero();
  double best_gain = 0;
  for (const double stiffness : {1, 3, 10, 30, 100}) {
    Eigen::ArrayXd gains(std::ssize(crowns));
    for (Eigen::Index i = 0; i < gains.size(); ++i) {
      const CrownStrain& crown = crowns[i];
      gains[i] = crown.gap_squares -
                 crown.squares_left(solved(all.information - crown.information, all.pull - crown.pull, stiffness));
    }
    const double standard_error =
        std::sqrt((gains - gains.mean()).square().mean() / static_cast<double>(gains.size() - 1));
    if (gains.mean() <= std::max(best_gain, least_t_statistic * standard_error)) continue;
    best_gain = gains.mean();
    best = solved(all.information, all.pull, stiffness);
  }
  return best;
}

}  // namespace

ScannerWarp::ScannerWarp(const JawSurfaces& pre, const JawSurfaces& post, std::span<CrownMatch> matches) {
  std::vector<CrownStrain> strains(matches.size());
  tbb::parallel_for(std::size_t{0}, matches.size(), [&](std::size_t i) {
    strains[i] = crown_strain(pre.crowns.at(matches[i].pre), post.crowns.at(matches[i].post), matches[i].fit);
  });
  std::vector<CrownStrain> trusted;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (matches[i].is_sure()) trusted.push_back(strains[i]);
  }
  coefficients_mm_ = cross_validated(trusted);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    UncertainPose& fit = matches[i].fit;
    const Twist twist = strains[i].twist_of_warp * coefficients_mm_;
    fit.target_from_source =
        fit.target_from_source * motion_about(fit.pivot_mm, twist.head<3>(), twist.tail<3>()).inverse();
  }
}

Vec3 ScannerWarp::warped_mm(const Vec3& point_mm) const {
  return point_mm + coefficients_mm_.reshaped(3, term_count) * terms(point_mm);
}

}  // namespace palatrace
