#include "core/registration/palate_fit.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "core/registration/appliance_map.hpp"
#include "core/registration/palate_estimate.hpp"

namespace palatrace {
namespace {

constexpr double gum_margin_mm = 5;  ///< Tissue this near a crown says nothing of the bone.
constexpr double far_from_teeth_mm = 7;
constexpr double least_area_mm2 = 60;

std::vector<OrientedPoint> clear_of_teeth(std::span<const OrientedPoint> points, const PointIndex& teeth,
                                          double clearance_mm) {
  std::vector<OrientedPoint> kept;
  std::ranges::copy_if(points, std::back_inserter(kept), [&](const OrientedPoint& point) {
    return teeth.nearest(point.point_mm).distance_mm > clearance_mm;
  });
  return kept;
}

PointIndex crown_points(const JawSurfaces& jaw) {
  std::vector<Vec3> points_mm;
  for (const auto& [tooth, crown] : jaw.crowns) {
    points_mm.push_back(jaw.arch.jaw_from_scan * jaw.arch.crowns.at(tooth).centre_mm);  // All that a masked crown has.
    for (const OrientedPoint& point : thinned(crown.points(), 150)) points_mm.push_back(point.point_mm);
  }
  return PointIndex(std::move(points_mm));
}

struct Trial {
  Pose pose;
  double share;
};

/// The best of several starts. The vault is smooth, so a start that is one ruga off settles in the wrong place.
Trial search(std::span<const OrientedPoint> points, const Patch& post, const Pose& around,
             std::span<const Vec3> shifts_mm) {
  const std::vector<OrientedPoint> few = thinned(points, 350);
  std::vector<Trial> trials(shifts_mm.size());
  tbb::parallel_for(std::size_t{0}, trials.size(), [&](std::size_t i) {
    const Pose pose = align(few, post, around * Eigen::Translation3d(shifts_mm[i]), 2, 0.2);
    trials[i] = {pose, measure_agreement(few, post, pose, 0.12).share};
  });
  return *std::ranges::max_element(trials, {}, &Trial::share);
}

/// Fits each half on its own, and keeps the two poses only when they part and explain clearly more than one does.
HalfPoses fit_halves(std::span<const OrientedPoint> points, const Patch& post, const Trial& whole) {
  std::array<Trial, 2> halves;
  double share = 0;
  for (const int side : {0, 1}) {
    const double outward = side == 0 ? -1 : 1;
    std::vector<OrientedPoint> half;
    std::ranges::copy_if(points, std::back_inserter(half),
                         [&](const OrientedPoint& point) { return outward * point.point_mm.x() > 0; });
    if (half.size() < points.size() / 5) return {whole.pose, whole.pose};
    const std::array<Vec3, 2> shifts_mm{Vec3::Zero(), Vec3(3 * outward, 0, 0)};
    halves.at(side) = search(half, post, whole.pose, shifts_mm);
    share += halves.at(side).share / 2;
  }
  const Vec3 middle_mm = mean_point_mm(points);
  const double parting_mm = (halves[1].pose * middle_mm - halves[0].pose * middle_mm).x();
  if (parting_mm > 0.6 && share > 0.5 && share > whole.share + 0.1) return {halves[0].pose, halves[1].pose};
  return {whole.pose, whole.pose};
}

Pose midway(const HalfPoses& halves, const Vec3& pivot_mm) {
  const Pose step = halves.right.inverse() * halves.left;
  return halves.right * motion_about(pivot_mm, rotation_vector(step.linear()) / 2, (step * pivot_mm - pivot_mm) / 2);
}

bool has_primary_teeth(const JawSurfaces& jaw) {
  return std::ranges::any_of(jaw.crowns, [](const auto& crown) { return crown.first.is_primary(); });
}

}  // namespace

std::optional<PalateFit> fit_palate(const Mesh& pre_surface, std::span<const Index> region_faces,
                                    const JawSurfaces& pre, const JawSurfaces& post,
                                    std::span<const CrownMatch> matches, const ScannerWarp& warp) {
  const PointIndex teeth = crown_points(pre);
  std::vector<OrientedPoint> points = clear_of_teeth(pre.points_on(pre_surface, region_faces), teeth, gum_margin_mm);
  const double whole_area_mm2 = area_of_mm2(points);
  const ApplianceMap pre_appliances(pre.palate.points(), teeth);
  std::erase_if(points, [&](const OrientedPoint& point) { return pre_appliances.covers(point.point_mm); });
  for (OrientedPoint& point : points) point.point_mm = warp.warped_mm(point.point_mm);
  const std::vector<OrientedPoint> inner = clear_of_teeth(thinned(points, 3000), teeth, far_from_teeth_mm);
  if (area_of_mm2(points) < least_area_mm2 || inner.size() < 100) return std::nullopt;

  std::vector<Vec3> shifts_mm;
  for (int forward_mm = -6; forward_mm <= 8; forward_mm += 2) shifts_mm.emplace_back(0, forward_mm, 0);
  HalfPoses halves = fit_halves(inner, post.palate, search(inner, post.palate, Pose::Identity(), shifts_mm));
  const Vec3 pivot_mm = mean_point_mm(inner);
  const Pose start = midway(halves, pivot_mm);

  const ApplianceMap post_appliances(post.palate.points(), crown_points(post));
  const auto is_covered_after = [&](const Vec3& point_mm) {
    return post_appliances.covers(halves.at(point_mm) * point_mm);
  };
  std::erase_if(points, [&](const OrientedPoint& point) { return is_covered_after(point.point_mm); });
  if (area_of_mm2(points) < least_area_mm2) return std::nullopt;

  const PalateCells cells(points);
  const std::vector<ToothInfluence> influences = tooth_influences(cells.centres_mm(), pre, matches, start);
  const PalateReadings seen = cells.read(post.palate, halves, start, pivot_mm);
  PalateFit result{.relief_correlation = seen.relief_correlation,
                   .appliance_area_mm2 = whole_area_mm2 - area_of_mm2(points)};
  for (const Reading& reading : seen.readings) {
    // A cell's reading along its normal is the only one that a uniform swelling changes fully.
    if (std::abs(reading.swelling) > 0.9 && influences[reading.cell].distance_mm > far_from_teeth_mm)
      result.shared_area_mm2 += 1 / reading.noise_gain;
  }
  if (result.shared_area_mm2 < least_area_mm2) return std::nullopt;

  const PalateEstimate estimate = estimate_palate(seen.readings, cells.centres_mm(), influences, pivot_mm,
                                                  has_primary_teeth(pre) || has_primary_teeth(post));
  result.fit = {start * motion_about(pivot_mm, estimate.twist.head<3>(), estimate.twist.tail<3>()), pivot_mm,
                estimate.covariance};
  result.split_mm = estimate.split_mm;
  result.growth_probability = estimate.growth_probability;
  result.without_parts = estimate.without_parts;

  for (const Index face : region_faces) {
    const Vec3 centre_mm = pre.arch.jaw_from_scan * pre_surface.centre_mm(face);
    const auto [cell, distance_mm] = cells.cell_at(centre_mm);
    if (estimate.weighty_cells[cell] && distance_mm < PalateCells::spacing_mm && !pre_appliances.covers(centre_mm) &&
        !is_covered_after(centre_mm))
      result.stable_faces.push_back(face);
  }
  return result;
}

}  // namespace palatrace
