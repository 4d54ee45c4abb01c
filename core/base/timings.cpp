#include "core/base/timings.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

namespace palatrace {
namespace {

std::mutex times_mutex;
std::vector<StageTime> times;

}  // namespace

void StageTimer::next(std::string_view stage) {
  const auto now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(times_mutex);
  const auto found = std::ranges::find(times, stage_, &StageTime::stage);
  StageTime& time = found != times.end() ? *found : times.emplace_back(std::string(stage_));
  time.seconds += std::chrono::duration<double>(now - start_).count();
  ++time.runs;
  stage_ = stage;
  start_ = now;
}

std::vector<StageTime> take_stage_times() {
  const std::scoped_lock lock(times_mutex);
  return std::exchange(times, {});
}

}  // namespace palatrace
