#pragma once

#include <set>

#include "core/anatomy/labels.hpp"

namespace palatrace {

struct MouthOptions {
  std::uint64_t seed = 1;  ///< Each is another person.
  /// About the length of an edge: 0.3 gives a scanner's 200,000 faces, and 0.6 is quick enough for tests.
  /// Two lengths give unrelated meshes of the same mouth.
  double edge_mm = 0.5;
  std::set<Tooth> missing;
  /// Teeth that stand elsewhere, with the gum grown up to them. The middle of the palate stays exactly as it was.
  std::map<Tooth, Pose> moved;
};

/// A labelled upper jaw from second molar to second molar, as one welded surface, close to its own jaw frame.
LabelledMesh generate_arch(const MouthOptions& options = {});

}  // namespace palatrace
