#pragma once

#include <filesystem>

#include "core/base/random.hpp"
#include "core/network/tasks.hpp"
#include "core/simulation/hard_cases/setup.hpp"

namespace palatrace {

/// Labelled scans in their jaws' frames, each also mirrored.
struct TrainingScans {
  std::vector<Setup> uppers;
  std::vector<Setup> lowers;
};

/// Reads every PLY file in the folders. Labels 31 to 48 make a scan a lower jaw. Throws ReadError.
TrainingScans read_training_scans(std::span<const std::filesystem::path> folders);

struct Batch {
  std::vector<Image> inputs;
  std::vector<std::int64_t> pixels;  ///< Those that the loss reads, counted through the whole batch.
  /// For each of them, a class (for orientation, 1 is a lower jaw) and a vector (a position, or an offset).
  std::vector<std::int64_t> classes;
  std::vector<float> vectors;
};

/// Random views of random hard cases.
Batch draw_batch(const TrainingScans& scans, Task task, int size, Random& random);

}  // namespace palatrace
