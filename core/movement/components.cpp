#include "core/movement/components.hpp"

#include <algorithm>

namespace palatrace {
namespace {

const Vec3& reference_mm(const Crown& crown, ReferencePoint point) {
  return point == ReferencePoint::tip ? crown.tip_mm : crown.centre_mm;
}

/// The axes of positive tip, torque and rotation, as columns. Cross products give each side of the mouth its own sense.
Mat3 turning_axes(const ToothAxes& axes) {
  return (Mat3() << axes.occlusal.cross(axes.mesial), axes.occlusal.cross(axes.buccal), axes.buccal.cross(axes.mesial))
      .finished();
}

}  // namespace

ClinicalComponents clinical_components(const Crown& crown, const Pose& after_from_before, ReferencePoint point) {
  const Vec3 shift_mm = crown.arch_axes.columns().transpose() *
                        (after_from_before * reference_mm(crown, point) - reference_mm(crown, point));
  const Vec3 turn_deg =
      degrees(1) * turning_axes(crown.crown_axes).transpose() * rotation_vector(after_from_before.linear());
  return {shift_mm.x(), shift_mm.y(), shift_mm.z(), turn_deg.x(), turn_deg.y(), turn_deg.z()};
}

Pose motion_from_components(const Crown& crown, const ClinicalComponents& components) {
  return motion_about(
      crown.centre_mm,
      radians(1) * turning_axes(crown.crown_axes) *
          Vec3(components.tip_deg, components.torque_deg, components.rotation_deg),
      crown.arch_axes.columns() * Vec3(components.mesial_mm, components.buccal_mm, components.extrusion_mm));
}

JawComponents jaw_components(const Arch& arch, Tooth tooth, const Pose& after_from_before, ReferencePoint point) {
  const Vec3& before_mm = reference_mm(arch.crowns.at(tooth), point);
  const Vec3 shift_mm = arch.jaw_from_scan.linear() * (after_from_before * before_mm - before_mm);
  return {shift_mm.y(), tooth.side() == Side::left ? shift_mm.x() : -shift_mm.x(), shift_mm.z(), shift_mm.norm(),
          degrees(rotation_vector(after_from_before.linear()).norm())};
}

OriginBasedValues origin_based_values(const Arch& arch, const Pose& after_from_before) {
  // The papilla is not labelled. Its centre lies about this far behind the incisal edge.
  constexpr double papilla_behind_edge_mm = 7.3;
  double edge_mm = -std::numeric_limits<double>::infinity();
  double occlusal_plane_mm = 0;
  for (const auto& [tooth, crown] : arch.crowns) {
    const Vec3 tip_mm = arch.jaw_from_scan * crown.tip_mm;
    edge_mm = std::max(edge_mm, tip_mm.y());
    occlusal_plane_mm += tip_mm.z() / static_cast<double>(arch.crowns.size());
  }
  const Pose paper_from_scan = Eigen::AngleAxisd(radians(-90), Vec3::UnitZ()) *
                               Eigen::Translation3d(0, papilla_behind_edge_mm - edge_mm, -occlusal_plane_mm) *
                               arch.jaw_from_scan;
  const Pose motion = paper_from_scan * after_from_before * paper_from_scan.inverse();
  const Mat3 r = motion.linear();
  return {motion.translation(), degrees(std::atan2(r(2, 1), r(2, 2))),
          degrees(-std::asin(std::clamp(r(2, 0), -1.0, 1.0))), degrees(std::atan2(r(1, 0), r(0, 0)))};
}

}  // namespace palatrace
