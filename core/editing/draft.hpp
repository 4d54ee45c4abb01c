#pragma once

#include "core/anatomy/corrections.hpp"
#include "core/segmentation/segmentation.hpp"

namespace palatrace {

/// A copy of what can be edited on one scan. A tool that cannot do its work throws Error, and the copy is dropped.
struct Draft {
  Segmentation segmentation;
  Corrections corrections;

  [[nodiscard]] Labels& labels() { return segmentation.labels; }
  [[nodiscard]] const Labels& labels() const { return segmentation.labels; }
  [[nodiscard]] bool has(std::size_t face, Mark mark) const { return corrections.marks.has(face, mark); }
  void set_mark(std::size_t face, Mark mark, bool wanted);
  /// Whether the face is part of a crown, numbered or not, other than `label`.
  [[nodiscard]] bool is_other_crown(std::size_t face, Label label) const {
    return (is_tooth(labels()[face]) && labels()[face] != label) || has(face, Mark::supernumerary);
  }
  /// Forgets what is noted of teeth that are gone, and that teeth which are back were missing.
  void tidy();
};

std::set<Tooth> teeth_in(const Labels& labels);

/// These two throw Error when the tooth has no face.
void require_crown(const Labels& labels, Tooth tooth);
std::vector<Index> crown_faces(const Labels& labels, Tooth tooth);

/// The tooth that most of these faces belong to, if any belongs to one.
std::optional<Tooth> commonest_tooth(const Labels& labels, std::span<const Index> faces);

}  // namespace palatrace
