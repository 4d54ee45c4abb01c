#include "core/anatomy/crown_shape.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "core/base/median.hpp"

namespace palatrace {
namespace {

using Samples = std::span<const SurfaceSample>;

/// Past this, a direction found on a crown more likely comes from wear or a poor border than from the tooth's pose.
constexpr double largest_own_turn_deg = 30;

Vec3 turned_toward(const Vec3& from, const Vec3& to) {
  const double angle_rad = std::min(std::acos(std::clamp(from.dot(to), -1.0, 1.0)), radians(largest_own_turn_deg));
  return std::cos(angle_rad) * from + std::sin(angle_rad) * unit_across(to, from);
}

double highest_mm(Samples samples, const Vec3& direction) {
  double top_mm = -std::numeric_limits<double>::infinity();
  for (const SurfaceSample& sample : samples) top_mm = std::max(top_mm, sample.point_mm.dot(direction));
  return top_mm;
}

struct Summit {
  Vec3 centre_mm;
  Mat3 spread_mm2;
};

/// The part that reaches furthest in a direction. Weights fade over `softness_mm`, so that no single face decides.
Summit summit(Samples samples, const Vec3& direction, double softness_mm) {
  const double top_mm = highest_mm(samples, direction);
  const Vec3 origin_mm = samples.front().point_mm;
  double total = 0;
  Vec3 first = Vec3::Zero();
  Mat3 second = Mat3::Zero();
  for (const SurfaceSample& sample : samples) {
    const double depth = (top_mm - sample.point_mm.dot(direction)) / softness_mm;
    if (depth > 8) continue;
    const double weight = sample.area_mm2 * std::exp(-depth);
    const Vec3 offset_mm = sample.point_mm - origin_mm;
    total += weight;
    first += weight * offset_mm;
    second += weight * offset_mm * offset_mm.transpose();
  }
  first /= total;
  return {origin_mm + first, second / total - first * first.transpose()};
}

/// The samples on one side of a plane, or all of them where that side is empty.
std::vector<SurfaceSample> beyond(Samples samples, const Vec3& point_mm, const Vec3& direction) {
  std::vector<SurfaceSample> kept;
  for (const SurfaceSample& sample : samples) {
    if ((sample.point_mm - point_mm).dot(direction) > 0) kept.push_back(sample);
  }
  if (kept.empty()) kept.assign(samples.begin(), samples.end());
  return kept;
}

/// The long direction of the biting end, pointing the way of `near`.
Vec3 ridge_direction(Samples samples, const Vec3& occlusal, double softness_mm, const Vec3& near) {
  Eigen::SelfAdjointEigenSolver<Mat3> solver;
  const Vec3 longest = solver.computeDirect(summit(samples, occlusal, softness_mm).spread_mm2).eigenvectors().col(2);
  return turned_toward(near, longest.dot(near) < 0 ? Vec3(-longest) : longest);
}

ToothAxes own_axes(const ToothAxes& arch, Tooth tooth, Samples samples) {
  // The area vectors sum to the normal of the gum line. Its mesial part depends on how much of the contacts was
  // scanned.
  Vec3 opening = Vec3::Zero();
  for (const SurfaceSample& sample : samples) opening += sample.area_mm2 * sample.normal;
  Vec3 occlusal = turned_toward(arch.occlusal, unit_across(opening, arch.mesial));

  const double handedness = arch.mesial.cross(arch.buccal).dot(arch.occlusal) > 0 ? 1 : -1;
  Vec3 mesial = arch.mesial;
  if (tooth.position() <= 2) {
    mesial = ridge_direction(samples, occlusal, 0.8, arch.mesial);
    occlusal = unit_across(occlusal, mesial);
  } else if (tooth.is_premolar()) {
    mesial = handedness * ridge_direction(samples, occlusal, 2.5, arch.buccal).cross(occlusal).normalized();
  }
  return {mesial, handedness * occlusal.cross(mesial), occlusal};
}

}  // namespace

std::vector<SurfaceSample> crown_samples(const Mesh& mesh, std::span<const Index> faces) {
  constexpr double reach_mm = 11;
  std::vector<SurfaceSample> samples;
  for (const Index face : faces) {
    const Vec3 area_vector = mesh.area_vector_mm2(face);
    const double area_mm2 = area_vector.norm();
    if (area_mm2 > 0) samples.push_back({mesh.centre_mm(face), area_vector / area_mm2, area_mm2});
  }
  if (samples.empty()) return samples;
  const Vec3 median_mm = median_point(samples, &SurfaceSample::point_mm);
  std::erase_if(samples, [&](const SurfaceSample& sample) { return (sample.point_mm - median_mm).norm() > reach_mm; });
  return samples;
}

void find_axes_and_landmarks(Crown& crown, Tooth tooth, Samples samples, const CrownFrame& placed) {
  const ToothAxes axes = placed.axes ? ToothAxes{placed.axes->col(0), placed.axes->col(1), placed.axes->col(2)}
                                     : own_axes(crown.arch_axes, tooth, samples);
  crown.crown_axes = axes;

  if (tooth.position() <= 3) {
    crown.tip_mm = summit(samples, axes.occlusal, tooth.position() <= 2 ? 0.3 : 0.1).centre_mm;
  } else {
    std::vector<SurfaceSample> cusp = beyond(samples, crown.centre_mm + axes.buccal, axes.buccal);
    if (tooth.position() >= (tooth.is_primary() ? 5 : 6)) cusp = beyond(cusp, crown.centre_mm, axes.mesial);
    crown.tip_mm = summit(cusp, axes.occlusal, 0.1).centre_mm;
  }

  crown.tip_mm = placed.tip_mm.value_or(crown.tip_mm);

  const std::vector<SurfaceSample> biting_half = beyond(samples, crown.centre_mm, axes.occlusal);
  crown.mesial_contact_mm = placed.mesial_contact_mm.value_or(summit(biting_half, axes.mesial, 0.15).centre_mm);
  crown.distal_contact_mm = placed.distal_contact_mm.value_or(summit(biting_half, -axes.mesial, 0.15).centre_mm);
}

}  // namespace palatrace
