#include "core/registration/palate_fit.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <numeric>

#include "core/registration/tissue_change.hpp"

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

/// Tissue that changed shape may also have shifted and tilted as a whole, which no fit can see. This allows for
/// about half as much of that as of the change that can be seen, where the fit rests.
TwistMatrix unseen_change(const MixedModel& model, const MixedSolution& solution) {
  constexpr double region_radius_mm = 13;
  Eigen::VectorXd left_mm = model.values - model.gradients * solution.twist;
  for (int mode = 0; mode < half_mode_count; ++mode)
    left_mm -= solution.mode_amplitudes[mode] * model.modes[mode].pattern;
  const Eigen::VectorXd weights = solution.influence.bottomRows<3>().colwise().norm();
  const double variance_mm2 = square(0.6 * weights.dot(left_mm.cwiseAbs()) / weights.sum());
  return (Twist() << Vec3::Constant(variance_mm2 / square(region_radius_mm)), Vec3::Constant(variance_mm2))
      .finished()
      .asDiagonal();
}

/// The fewest cells that carry four fifths of the fit's weight.
std::vector<bool> weighty_cells(const MixedSolution& solution, std::span<const Reading> readings,
                                std::size_t cell_count) {
  std::vector<double> weights(cell_count, 0);
  for (Eigen::Index i = 0; i < std::ssize(readings); ++i)
    weights[readings[i].cell] += solution.influence.col(i).tail<3>().norm();
  std::vector<std::size_t> order(cell_count);
  std::ranges::iota(order, 0);
  std::ranges::sort(order, std::greater{}, [&](std::size_t cell) { return weights[cell]; });
  double missing = 0.8 * std::reduce(weights.begin(), weights.end());
  std::vector<bool> weighty(cell_count, false);
  for (const std::size_t cell : order) {
    weighty[cell] = missing > 0;
    missing -= weights[cell];
  }
  return weighty;
}

}  // namespace

std::optional<PalateFit> fit_palate(const Mesh& pre_surface, std::span<const Index> region_faces,
                                    const JawSurfaces& pre, const JawSurfaces& post,
                                    std::span<const CrownMatch> matches) {
  const PointIndex teeth = crown_points(pre);
  const std::vector<OrientedPoint> points =
      clear_of_teeth(pre.patch_of(pre_surface, region_faces).points(), teeth, gum_margin_mm);
  const std::vector<OrientedPoint> inner = clear_of_teeth(thinned(points, 3000), teeth, far_from_teeth_mm);
  if (static_cast<double>(points.size()) * Patch::area_per_point_mm2 < least_area_mm2 || inner.size() < 100)
    return std::nullopt;

  std::vector<Vec3> shifts_mm;
  for (int forward_mm = -6; forward_mm <= 8; forward_mm += 2) shifts_mm.emplace_back(0, forward_mm, 0);
  HalfPoses halves = fit_halves(inner, post.palate, search(inner, post.palate, Pose::Identity(), shifts_mm));
  const Vec3 pivot_mm = mean_point_mm(inner);
  const Pose start = midway(halves, pivot_mm);

  const PalateCells cells(points);
  const std::vector<ToothInfluence> influences = tooth_influences(cells.centres_mm(), pre, matches, start);
  const PalateReadings seen = cells.read(post.palate, halves, start, pivot_mm);
  PalateFit result{.relief_correlation = seen.relief_correlation};
  for (const Reading& reading : seen.readings) {
    // A cell's reading along its normal is the only one that a uniform swelling changes fully.
    if (std::abs(reading.swelling) > 0.9 && influences[reading.cell].distance_mm > far_from_teeth_mm)
      result.shared_area_mm2 += 1 / reading.noise_gain;
  }
  if (result.shared_area_mm2 < least_area_mm2) return std::nullopt;

  const MixedModel model = tissue_change_model(seen.readings, cells.centres_mm(), influences, pivot_mm);
  const MixedSolution solution = solve_mixed(model);
  result.fit = {start * motion_about(pivot_mm, solution.twist.head<3>(), solution.twist.tail<3>()), pivot_mm,
                solution.covariance + unseen_change(model, solution)};
  result.split_mm = solution.mode_amplitudes[0];

  const std::vector<bool> weighty = weighty_cells(solution, seen.readings, cells.centres_mm().size());
  for (const Index face : region_faces) {
    const auto [cell, distance_mm] = cells.cell_at(pre.arch.jaw_from_scan * pre_surface.centre_mm(face));
    if (weighty[cell] && distance_mm < PalateCells::spacing_mm) result.stable_faces.push_back(face);
  }
  return result;
}

}  // namespace palatrace
