#pragma once

#include "core/registration/crown_matching.hpp"

namespace palatrace {

/// How one scan is bent against the other: a smooth displacement in the pre-treatment jaw's frame. Enamel keeps its
/// shape, so the strain left in the fitted crowns gives it away, up to a rigid motion that changes no result.
class ScannerWarp {
 public:
  static constexpr int term_count = 9;  ///< The monomials of first and second degree.
  using Coefficients = Eigen::Matrix<double, 3 * term_count, 1>;

  /// Finds no warp unless the other crowns predict each crown's strain, and takes the warp out of the fits.
  ScannerWarp(const JawSurfaces& pre, const JawSurfaces& post, std::span<CrownMatch> matches);

  /// Where the post-treatment scan would show this point, had nothing moved.
  [[nodiscard]] Vec3 warped_mm(const Vec3& point_mm) const;

 private:
  Coefficients coefficients_mm_ = Coefficients::Zero();
};

}  // namespace palatrace
