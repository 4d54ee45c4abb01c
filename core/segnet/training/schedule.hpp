#pragma once

#include <filesystem>

#include "core/segnet/shape.hpp"

namespace palatrace {

/// How one network is trained: an entry of a configuration file.
struct Schedule {
  NetworkShape shape;
  int steps = 0;
  int epochs = 0;  ///< In place of `steps`. An epoch is 100 views of each training scan.
  int batch_size = 0;
  double learning_rate = 0;
  double decay_per_epoch = 0;  ///< With 0, the rate holds and then falls to zero over the last 40% of the steps.
  double weight_decay = 0;
  bool hard_cases = true;
  std::uint32_t seed = 0;

  [[nodiscard]] int step_count(std::size_t scan_count) const;

  /// `step` counts from 1.
  [[nodiscard]] double rate_at(int step, std::size_t scan_count) const;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Schedule, shape, steps, epochs, batch_size, learning_rate,
                                                decay_per_epoch, weight_decay, hard_cases, seed)

/// A shape with no widths takes them, and its attention, from the model in `base_folder`. Throws ReadError.
std::vector<Schedule> read_schedules(const std::filesystem::path& path, const std::filesystem::path& base_folder = {});

}  // namespace palatrace
