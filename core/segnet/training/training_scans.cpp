#include "core/segnet/training/training_scans.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <ranges>

#include "core/simulation/hard_cases/hard_case.hpp"

namespace palatrace {

TrainingScans read_training_scans(const Dataset& dataset) {
  std::vector<CoarseArch> arches(dataset.files.size());
  std::vector<std::vector<Setup>> setups(arches.size());
  tbb::parallel_for(std::size_t{0}, arches.size(), [&](std::size_t i) {
    arches[i] = coarse_arch(dataset.read(dataset.files[i]));
    Random random(i);
    for (const LabelledMesh& arch : {arches[i].arch, mirrored(arches[i].arch)}) {
      setups[i].push_back(take_apart(arch));
      if (!arches[i].is_lower) setups[i].push_back(take_apart(softened(arch, random)));
    }
  });
  TrainingScans scans;
  for (std::size_t i = 0; i < arches.size(); ++i) {
    (arches[i].is_lower ? scans.lowers : scans.uppers).append_range(std::views::as_rvalue(setups[i]));
    if (!arches[i].is_lower) scans.plain_uppers.push_back(std::move(arches[i]));
  }
  return scans;
}

}  // namespace palatrace
