#pragma once

#include <mutex>

#include "core/registration/crown_matching.hpp"

namespace palatrace {

/// What comparing one pair of surfaces again can reuse. The surfaces must outlive it.
struct ComparisonMemory {
  struct Prepared {
    const Mesh* surface = nullptr;
    Labels labels;
    Corrections corrections;
    std::optional<Pose> fitting_frame;
    std::shared_ptr<const JawSurfaces> surfaces;
  };

  std::mutex in_use;  ///< A cancelled comparison may still be running when the next one starts.
  Prepared pre;
  Prepared post;
  CrownFitMemory crown_fits;
};

/// What the user has done to help a comparison along.
struct ComparisonAids {
  std::vector<HandPair> hand_pairs;
  std::optional<Pose> rough_pre_from_post;  ///< Where the superimposition starts.
  ComparisonMemory* memory = nullptr;
};

}  // namespace palatrace
