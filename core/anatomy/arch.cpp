#include "core/anatomy/arch.hpp"

#include <Eigen/Eigenvalues>

#include "core/anatomy/crown_shape.hpp"
#include "core/base/error.hpp"

namespace palatrace {
namespace {

using Crowns = std::map<Tooth, Crown>;

constexpr double least_crown_area_mm2 = 4;

Pose jaw_frame(const Crowns& crowns, const Vec3& facing, const std::optional<JawLandmarks>& landmarks) {
  Vec3 middle_mm = Vec3::Zero();
  Vec3 leftward = Vec3::Zero();
  Vec3 midline_mm = Vec3::Zero();
  int pairs = 0;
  for (const auto& [tooth, crown] : crowns) {
    middle_mm += crown.centre_mm / static_cast<double>(crowns.size());
    for (const auto& [other, opposite] : crowns) {
      if (tooth.side() != Side::right || other.slot() != tooth.mirrored().slot()) continue;
      leftward += opposite.centre_mm - crown.centre_mm;
      midline_mm += (opposite.centre_mm + crown.centre_mm) / 2;
      ++pairs;
    }
  }
  if (crowns.size() < 5 || pairs < 2) {
    throw UnmeasurableError(UnmeasurableError::Cause::not_an_arch,
                            "Too few upper teeth were found to make out the arch. Use a scan of the whole upper jaw.");
  }
  Mat3 spread_mm2 = Mat3::Zero();
  for (const auto& [tooth, crown] : crowns)
    spread_mm2 += (crown.centre_mm - middle_mm) * (crown.centre_mm - middle_mm).transpose();

  Eigen::SelfAdjointEigenSolver<Mat3> solver;
  Vec3 z = solver.computeDirect(spread_mm2).eigenvectors().col(0);
  if (z.dot(facing) < 0) z = -z;
  midline_mm /= pairs;
  if (landmarks) {
    const Pose scan_from_frame = frame_from_landmarks(*landmarks).inverse();
    leftward = scan_from_frame.linear().col(0);
    z = scan_from_frame.linear().col(2);
    midline_mm = scan_from_frame.translation();
  }
  const Vec3 x = unit_across(leftward, z);
  const Vec3 y = z.cross(x);
  std::vector<double> forward_mm;
  for (const auto& [tooth, crown] : crowns) forward_mm.push_back(y.dot(crown.centre_mm));
  std::ranges::sort(forward_mm, std::greater{});

  Pose jaw_from_scan = Pose::Identity();
  jaw_from_scan.linear() << x.transpose(), y.transpose(), z.transpose();
  jaw_from_scan.translation() = -Vec3(x.dot(midline_mm), (forward_mm[0] + forward_mm[1]) / 2, z.dot(middle_mm));
  return jaw_from_scan;
}

/// The arch's direction at each tooth is a regression over its neighbours, so that one displaced tooth does not turn
/// it.
void find_arch_axes(Crowns& crowns, const Vec3& occlusal) {
  constexpr double smoothing_mm = 9;
  std::vector<std::pair<double, Vec3>> course;
  for (const auto& [tooth, crown] : crowns) {
    course.emplace_back(course.empty() ? 0 : course.back().first + (crown.centre_mm - course.back().second).norm(),
                        crown.centre_mm);
  }
  auto here = course.begin();
  for (auto& [tooth, crown] : crowns) {
    double total = 0;
    double mean_along_mm = 0;
    Vec3 mean_offset_mm = Vec3::Zero();
    Vec3 covariance = Vec3::Zero();
    for (const auto& [along_mm, centre_mm] : course) {
      const double step_mm = along_mm - here->first;
      const double weight = std::exp(-square(step_mm / smoothing_mm) / 2) + 1e-6;
      total += weight;
      mean_along_mm += weight * step_mm;
      mean_offset_mm += weight * (centre_mm - crown.centre_mm);
      covariance += weight * step_mm * (centre_mm - crown.centre_mm);
    }
    const Vec3 leftward = unit_across(covariance - mean_along_mm * mean_offset_mm / total, occlusal);
    crown.arch_axes = {tooth.side() == Side::right ? leftward : Vec3(-leftward), occlusal.cross(leftward), occlusal};
    ++here;
  }
}

}  // namespace

Arch describe_arch(const Mesh& mesh, const Labels& labels, const UserFrames& frames) {
  Arch arch;
  std::map<Tooth, std::vector<SurfaceSample>> samples;
  Vec3 facing = Vec3::Zero();
  for (const auto& [tooth, faces] : faces_by_tooth(labels)) {
    Crown crown{.centre_mm = Vec3::Zero(), .area_mm2 = 0};
    samples[tooth] = crown_samples(mesh, faces);
    for (const SurfaceSample& sample : samples[tooth]) {
      crown.centre_mm += sample.area_mm2 * sample.point_mm;
      crown.area_mm2 += sample.area_mm2;
      facing += sample.area_mm2 * sample.normal;
    }
    if (crown.area_mm2 < least_crown_area_mm2) continue;
    crown.centre_mm /= crown.area_mm2;
    arch.crowns.emplace(tooth, crown);
  }
  arch.jaw_from_scan = jaw_frame(arch.crowns, facing, frames.jaw);
  find_arch_axes(arch.crowns, arch.jaw_from_scan.linear().row(2));
  for (auto& [tooth, crown] : arch.crowns) {
    find_axes_and_landmarks(crown, tooth, samples.at(tooth),
                            frames.crowns.contains(tooth) ? frames.crowns.at(tooth) : CrownFrame{});
  }
  return arch;
}

}  // namespace palatrace
