#pragma once

#include "core/dataset/coarse_arch.hpp"
#include "core/dataset/labelled_files.hpp"
#include "core/simulation/hard_cases/setup.hpp"

namespace palatrace {

/// Labelled scans in their jaws' frames, ready to draw examples from.
struct TrainingScans {
  std::vector<CoarseArch> plain_uppers;
  /// Taken apart. Each is also mirrored, and each upper jaw is also softened.
  std::vector<Setup> uppers;
  std::vector<Setup> lowers;
};

/// Throws ReadError.
TrainingScans read_training_scans(const Dataset& dataset);

}  // namespace palatrace
