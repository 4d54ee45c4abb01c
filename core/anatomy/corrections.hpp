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
