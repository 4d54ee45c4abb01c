#pragma once

#include "core/anatomy/labels.hpp"
#include "core/anatomy/user_frames.hpp"

namespace palatrace {

/// Unit directions at a tooth. They form a right-handed set on one side of the mouth only.
struct ToothAxes {
  Vec3 mesial;
  Vec3 buccal;
  Vec3 occlusal;

  [[nodiscard]] Mat3 columns() const { return (Mat3() << mesial, buccal, occlusal).finished(); }
};

/// A crown's frame and landmarks, in its scan's coordinates.
struct Crown {
  Vec3 centre_mm;  ///< Weighted by area.
  double area_mm2;
  ToothAxes arch_axes;   ///< Along and across the arch here, and normal to the occlusal plane. For translations.
  ToothAxes crown_axes;  ///< The crown's own. For angles.
  Vec3 tip_mm;           ///< The middle of the incisal edge, or the (mesio)buccal cusp tip.
  Vec3 mesial_contact_mm;
  Vec3 distal_contact_mm;
};

/// What follows from a labelled upper jaw.
struct Arch {
  /// x to the patient's left, y forward, z out of the occlusal surfaces. The origin lies in the plane of the crown
  /// centres, on the midline, level with the frontmost crowns.
  Pose jaw_from_scan = Pose::Identity();
  std::map<Tooth, Crown> crowns;
};

/// Ignores stray specks of a label. The user's frames and landmarks replace the automatic ones.
/// Throws UnmeasurableError when too few teeth are labelled to tell the frame.
Arch describe_arch(const Mesh& mesh, const Labels& labels, const UserFrames& frames = {});

/// Grows along the arch, from the patient's right to left, and is zero at the midline.
inline double angle_along_arch_rad(const Vec3& in_jaw_mm) { return std::atan2(in_jaw_mm.x(), in_jaw_mm.y() + 27); }

}  // namespace palatrace
