#pragma once

#include "core/registration/icp.hpp"

namespace palatrace {

/// Where each half of the palate lies in the other scan. The two are the same unless the palate has split.
struct HalfPoses {
  Pose right;
  Pose left;

  [[nodiscard]] const Pose& at(const Vec3& point_mm) const { return point_mm.x() < 0 ? right : left; }
};

/// How far a small piece of palate lies from the other scan, along one direction. Flat tissue gives one reading, and
/// rugae up to three. It is a weighted sum of gaps, and the other members are the same sum over what could cause them.
struct Reading {
  std::size_t cell;
  Vec3 direction;
  double shift_mm;
  Twist gradient;          ///< Of a rigid motion about the pivot.
  double swelling;         ///< Of a uniform swelling.
  Vec3 swelling_slope_mm;  ///< Of a swelling that grows across the cell.
  double noise_gain;       ///< The variance from roughness that is independent between square millimetres.
  /// Of a displacement that changes across the cell: the reading is this times its gradient, entry by entry. On curved
  /// tissue that counts as much as the displacement itself.
  Mat3 strain_mm = Mat3::Zero();
};

struct PalateReadings {
  std::vector<Reading> readings;
  double area_mm2 = 0;
  /// How alike the two surfaces' fine relief is, from about 0 for strangers to 1.
  double relief_correlation = 0;
};

/// A region of the palate, divided into pieces about 3 mm wide.
class PalateCells {
 public:
  explicit PalateCells(std::span<const OrientedPoint> points);

  [[nodiscard]] const std::vector<Vec3>& centres_mm() const { return centres_.points_mm(); }
  [[nodiscard]] PointIndex::Nearest cell_at(const Vec3& point_mm) const { return centres_.nearest(point_mm); }

  /// Pairs points by `halves`, and measures their gaps under `post_from_pre`.
  [[nodiscard]] PalateReadings read(const Patch& post, const HalfPoses& halves, const Pose& post_from_pre,
                                    const Vec3& pivot_mm) const;

  static constexpr double spacing_mm = 2.8;

 private:
  PointIndex centres_;
  std::vector<std::vector<OrientedPoint>> members_;
};

}  // namespace palatrace
