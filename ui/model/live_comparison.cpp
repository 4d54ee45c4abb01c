#include "ui/model/live_comparison.hpp"

#include "core/case/analysis.hpp"
#include "core/movement/comparison_aids.hpp"

namespace palatrace {

struct LiveComparison::Memory {
  std::vector<Timepoint> timepoints;  ///< Keep alive the surfaces that `fits` refers to.
  ComparisonMemory fits;
};

LiveComparison::LiveComparison() { connect(&jobs_, &JobRunner::failed, this, &LiveComparison::failed); }

void LiveComparison::request(const Case& edited) {
  if (!memory_) memory_ = std::make_shared<Memory>(edited.timepoints);
  jobs_.start({}, [this, copy = edited, memory = memory_](const Progress& progress) mutable -> JobRunner::Completion {
    compare_timepoints(copy, progress, &memory->fits);
    return [this, comparison = copy.comparison] { Q_EMIT compared(comparison); };
  });
}

void LiveComparison::reset() {
  jobs_.cancel();
  memory_.reset();
}

}  // namespace palatrace
