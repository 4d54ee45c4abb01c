#include "core/registration/palate_cells.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <Eigen/Eigenvalues>

namespace palatrace {
namespace {

std::vector<Vec3> spaced_seeds_mm(std::span<const OrientedPoint> points) {
  // From the midline outward, so that neither the order of the faces nor a mirror changes much.
  std::vector<OrientedPoint> sorted = thinned(points, 5000);
  std::ranges::sort(sorted, {},
                    [](const OrientedPoint& point) { return (point.point_mm - Vec3(0, -20, -15)).squaredNorm(); });
  std::vector<Vec3> seeds_mm;
  for (const OrientedPoint& point : sorted) {
    const auto is_near = [&](const Vec3& seed_mm) {
      return (seed_mm - point.point_mm).squaredNorm() < square(PalateCells::spacing_mm);
    };
    if (std::ranges::none_of(seeds_mm, is_near)) seeds_mm.push_back(point.point_mm);
  }
  return seeds_mm;
}

struct Gap {
  OrientedPoint pre;
  Vec3 post_normal;
  Vec3 normal;
  double gap_mm;
};

struct CellResult {
  std::vector<Reading> readings;
  double area_mm2 = 0;
  Vec3 relief = Vec3::Zero();  ///< Sums of squares before and after, and of products.
};

/// Drops points that stand out from their own cell, as at the edge of a bubble or a wire.
void drop_outliers(std::vector<Gap>& gaps) {
  std::ranges::sort(gaps, {}, &Gap::gap_mm);
  const double median_mm = gaps[gaps.size() / 2].gap_mm;
  const double limit_mm = 0.1 + 3 * (gaps[3 * gaps.size() / 4].gap_mm - gaps[gaps.size() / 4].gap_mm);
  std::erase_if(gaps, [&](const Gap& gap) { return std::abs(gap.gap_mm - median_mm) > limit_mm; });
}

CellResult summarise(std::span<const Gap> gaps, std::size_t cell, const Vec3& centre_mm, const Vec3& pivot_mm) {
  constexpr double least_slope = 0.1;  // Gentler relief than this does not show how tissue slid.
  const auto count = static_cast<double>(gaps.size());
  CellResult result{{}, count * area_per_point_mm2};
  Mat3 spread = Mat3::Zero();
  Vec3 pre_mean = Vec3::Zero();
  Vec3 post_mean = Vec3::Zero();
  for (const Gap& gap : gaps) {
    spread += gap.normal * gap.normal.transpose() / count;
    pre_mean += gap.pre.normal / count;
    post_mean += gap.post_normal / count;
  }
  for (const Gap& gap : gaps) {
    const Vec3 before = gap.pre.normal - pre_mean;
    const Vec3 after = gap.post_normal - post_mean;
    result.relief += Vec3(before.squaredNorm(), after.squaredNorm(), before.dot(after));
  }

  Eigen::SelfAdjointEigenSolver<Mat3> solver;
  solver.computeDirect(spread);
  for (int axis = 0; axis < 3; ++axis) {
    const double strength = solver.eigenvalues()[axis];
    if (strength < square(least_slope)) continue;
    Reading reading{cell,         solver.eigenvectors().col(axis), 0, Twist::Zero(), 0,
                    Vec3::Zero(), 1 / (strength * result.area_mm2)};
    for (const Gap& gap : gaps) {
      const double weight = gap.normal.dot(reading.direction) / (strength * count);
      reading.shift_mm += weight * gap.gap_mm;
      reading.gradient += weight * twist_gradient(gap.pre.point_mm - pivot_mm, gap.normal);
      reading.swelling += weight;
      reading.strain_mm += weight * gap.normal * (gap.pre.point_mm - centre_mm).transpose();
      reading.swelling_slope_mm += weight * (gap.pre.point_mm - centre_mm);
    }
    result.readings.push_back(reading);
  }
  return result;
}

}  // namespace

PalateCells::PalateCells(std::span<const OrientedPoint> points)
    : centres_(spaced_seeds_mm(points)), members_(centres_mm().size()) {
  for (const OrientedPoint& point : points) members_[cell_at(point.point_mm).point].push_back(point);
}

PalateReadings PalateCells::read(const Patch& post, const HalfPoses& halves, const Pose& post_from_pre,
                                 const Vec3& pivot_mm) const {
  constexpr double widest_gap_mm = 1.2;
  constexpr std::size_t fewest_points = 70;
  const Pose pre_from_post = post_from_pre.inverse();
  std::vector<CellResult> results(members_.size());
  tbb::parallel_for(std::size_t{0}, members_.size(), [&](std::size_t cell) {
    const Pose& pairing = halves.at(centres_mm()[cell]);
    const Pose pre_from_paired = pre_from_post * pairing;
    std::vector<Gap> gaps;
    for (const OrientedPoint& point : members_[cell]) {
      const auto contact = find_contact(point, post, pairing, 0.3);
      if (!contact || std::abs(contact->gap_mm()) > widest_gap_mm) continue;
      const Vec3 offset_mm = pre_from_paired * (point.point_mm + contact->offset_mm) - point.point_mm;
      gaps.push_back({point, contact->target_normal, contact->normal, offset_mm.dot(contact->normal)});
    }
    if (gaps.size() < fewest_points) return;
    drop_outliers(gaps);
    results[cell] = summarise(gaps, cell, centres_mm()[cell], pivot_mm);
  });

  PalateReadings all;
  Vec3 relief = Vec3::Zero();
  for (const CellResult& result : results) {
    all.readings.append_range(result.readings);
    all.area_mm2 += result.area_mm2;
    relief += result.relief;
  }
  all.relief_correlation = relief.z() / std::sqrt(relief.x() * relief.y() + 1e-12);
  return all;
}

}  // namespace palatrace
