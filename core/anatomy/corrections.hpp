#pragma once

#include <set>

#include "core/anatomy/arch.hpp"

namespace palatrace {

/// What a user says of a face, besides its label. The values are bits, and part of the case format.
enum class Mark : std::uint8_t {
  masked = 1,         ///< A bracket, an attachment or a restoration.
  trimmed = 2,        ///< Cheek or tongue.
  supernumerary = 4,  ///< A crown with no number. Its label is gum.
  reference = 8,      ///< Part of the painted reference region.
};

/// The marks of each face of a mesh. Empty when no face has any.
struct Marks {
  std::vector<std::uint8_t> bits;

  [[nodiscard]] bool has(std::size_t face, Mark mark) const {
    return !bits.empty() && (bits[face] & std::to_underlying(mark)) != 0;
  }
  [[nodiscard]] bool keeps_out_of_fits(std::size_t face) const {
    return has(face, Mark::masked) || has(face, Mark::trimmed) || has(face, Mark::supernumerary);
  }
  [[nodiscard]] std::vector<Index> faces_with(Mark mark) const;
  bool operator==(const Marks&) const = default;
};

/// The surface with its trimmed faces collapsed, so that labels still index it.
Mesh without_trimmed(Mesh surface, const Marks& marks);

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

/// With the user's frames and landmarks in place of the automatic ones.
Arch describe_arch(const Mesh& mesh, const Labels& labels, const UserFrames& frames);

/// What a user has settled of a scan's teeth.
struct ToothNotes {
  UserFrames frames;
  std::set<Tooth> missing;
  std::set<Tooth> checked;  ///< Looked at and found right, so that the review queue passes over them.

  bool operator==(const ToothNotes&) const = default;
};

/// Everything that a user has corrected on one scan, besides its labels.
struct Corrections {
  Marks marks;
  ToothNotes notes;

  bool operator==(const Corrections&) const = default;
};

inline const Corrections no_corrections;

}  // namespace palatrace
