#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace palatrace {

struct StageTime {
  std::string stage;
  double seconds = 0;  ///< Summed over its runs, so stages that run at the same time add up to more than the clock.
  int runs = 0;
};

/// Adds the time until it ends, or until `next`, to a stage of `--timings`. Names must be literals.
class StageTimer {
 public:
  explicit StageTimer(std::string_view stage) : stage_(stage) {}
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;
  ~StageTimer() { next({}); }

  void next(std::string_view stage);

 private:
  std::string_view stage_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The stages of all threads since the last call, in the order in which they first ended.
std::vector<StageTime> take_stage_times();

}  // namespace palatrace
