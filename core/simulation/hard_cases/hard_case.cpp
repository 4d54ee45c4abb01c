#include "core/simulation/hard_cases/hard_case.hpp"

#include "core/simulation/healing.hpp"
#include "core/simulation/treatment.hpp"

namespace palatrace {

LabelledMesh hard_case(Setup setup, std::span<const Setup> donors, double dentition_chance, Random& random) {
  if (random.chance(dentition_chance)) vary_dentition(setup, donors, random);
  LabelledMesh arch = assemble(setup);
  add_appliances(arch, setup, random);
  vary_scan(arch, random);
  return arch;
}

LabelledMesh softened(const LabelledMesh& arch, Random& random) {
  const std::uint64_t seed = random.index(1'000'000);
  const double severity = random.uniform(0, 1);
  const Treatment treatment{.movements = random_movements(arch, severity, 8 * severity, seed),
                            .tissue = {.drag_reach_mm = 4, .gum_swelling_mm = random.uniform(-0.1, 0.7)},
                            .random_pose = false,
                            .seed = seed};
  LabelledMesh soft{simulate_treatment(arch, treatment).scan.mesh, arch.labels};
  const double share = random.uniform(0.15, 0.6);
  for (int pass = 0; pass < 2; ++pass) smooth(soft.mesh, share);
  return soft;
}

}  // namespace palatrace
