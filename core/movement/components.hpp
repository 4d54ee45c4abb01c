#pragma once

#include "core/anatomy/arch.hpp"

namespace palatrace {

/// The point of a crown whose translation is reported.
enum class ReferencePoint { crown_centre, tip };

/// Positive toward the midline, outward and out of the gum; angles as the biting end or outer face leans or turns so.
struct ClinicalComponents {
  double mesial_mm = 0;
  double buccal_mm = 0;
  double extrusion_mm = 0;
  double tip_deg = 0;
  double torque_deg = 0;
  double rotation_deg = 0;
};

ClinicalComponents clinical_components(const Crown& crown, const Pose& after_from_before,
                                       ReferencePoint point = ReferencePoint::crown_centre);

/// The inverse, at the crown's centre.
Pose motion_from_components(const Crown& crown, const ClinicalComponents& components);

/// Movement along the jaw's axes, as anchorage loss and expansion are read, and in total.
struct JawComponents {
  double forward_mm = 0;
  double outward_mm = 0;  ///< Away from the midline, on either side.
  double occlusal_mm = 0;
  double distance_mm = 0;
  double angle_deg = 0;
};

JawComponents jaw_components(const Arch& arch, Tooth tooth, const Pose& after_from_before,
                             ReferencePoint point = ReferencePoint::crown_centre);

/// The published method's split, H = T Rz(alpha) Ry(beta) Rx(gamma), in its frame: x forward, y to the patient's
/// right, z occlusal, from the incisive papilla. T is the movement of that origin, not of the crown.
struct OriginBasedValues {
  Vec3 translation_mm;
  double gamma_x_deg = 0;
  double beta_y_deg = 0;
  double alpha_z_deg = 0;
};

OriginBasedValues origin_based_values(const Arch& arch, const Pose& after_from_before);

}  // namespace palatrace
