#pragma once

#include <array>
#include <map>
#include <optional>

#include "core/anatomy/tooth.hpp"
#include "core/base/geometry.hpp"

namespace palatrace {

/// The parts of a crown's frame that a user placed, in the scan's coordinates.
struct CrownFrame {
  std::optional<Mat3> axes;  ///< Mesial, buccal and occlusal, as columns.
  std::optional<Vec3> tip_mm;
  std::optional<Vec3> mesial_contact_mm;
  std::optional<Vec3> distal_contact_mm;

  bool operator==(const CrownFrame&) const = default;
};

/// The published method's six landmarks.
struct JawLandmarks {
  std::array<Vec3, 3> occlusal_mm;  ///< A cusp of each first molar, then the incisal edge.
  std::array<Vec3, 3> raphe_mm;

  bool operator==(const JawLandmarks&) const = default;
};

/// The axes of `Arch::jaw_from_scan`, from the middle of the raphe. Throws Error when the points fix no frame.
Pose frame_from_landmarks(const JawLandmarks& landmarks);

struct UserFrames {
  std::optional<JawLandmarks> jaw;
  std::map<Tooth, CrownFrame> crowns;

  bool operator==(const UserFrames&) const = default;
};

}  // namespace palatrace
