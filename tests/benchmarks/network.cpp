// Times the labelling of one scan, warm, on the processor and on a GPU if one can be used. It needs no library of the
// desktop's, so that it also runs in the server build.

#include <iostream>

#include "core/base/timings.hpp"
#include "core/segmentation/segmenter.hpp"
#include "core/simulation/generated_arch.hpp"

int main() {
  using namespace palatrace;
  constexpr int run_count = 10;
  const Mesh scan = generate_arch({.edge_mm = 0.283}).mesh;
  for (const auto& [name, device] : {std::pair("processor", Device::cpu), {"GPU", Device::cuda}}) {
    try {
      const Segmenter segmenter(shipped_model_folder(), device);
      std::ignore = segmenter.segment(scan);
      take_stage_times();
      for (int run = 0; run < run_count; ++run) std::ignore = segmenter.segment(scan);
      for (const StageTime& time : take_stage_times())
        std::println(std::cerr, "{}, {}  {:.4f}", name, time.stage, time.seconds / run_count);
    } catch (const GpuError& error) {
      std::cerr << "The GPU was left out: " << error.cause << ".\n";
    }
  }
}
