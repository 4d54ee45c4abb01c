#pragma once

#include "core/segnet/training/schedule.hpp"
#include "core/segnet/training/training_scans.hpp"

namespace palatrace {

/// For gum where rugae may lie, in a scan whose rugae nobody labelled.
inline constexpr int gum_or_rugae_class = -1;

struct Batch {
  std::vector<Image> inputs;
  std::vector<std::int64_t> pixels;  ///< Those that the loss reads, counted through the whole batch.
  /// For each of them, a class (for orientation, 1 is a lower jaw) and a vector (a position, or an offset).
  std::vector<std::int64_t> classes;
  std::vector<float> vectors;
};

/// Random views of random cases, the same for one seed at any thread count.
Batch draw_batch(const TrainingScans& scans, const Schedule& schedule, std::uint64_t seed);

}  // namespace palatrace
