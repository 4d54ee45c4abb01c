// Measures the superimposition and the tooth fits on simulated treatments of labelled arches, with their true labels.

#include <algorithm>
#include <format>
#include <iostream>

#include "core/io/scan.hpp"
#include "core/movement/comparison.hpp"
#include "core/simulation/treatment.hpp"

namespace palatrace {
namespace {

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return std::numeric_limits<double>::quiet_NaN();
  std::ranges::sort(values);
  return values[std::lround(share * static_cast<double>(values.size() - 1))];
}

struct Tally {
  std::vector<double> errors_mm;
  std::vector<double> errors_deg;
  std::vector<double> claims_mm;
  int teeth = 0;
  int covered = 0;
  int silently_wrong = 0;
  int refused = 0;
  int splits = 0;

  void add(const Comparison& comparison, const TreatedArch& truth) {
    splits += comparison.superimposition.palate_split_mm > 0 ? 1 : 0;
    for (const auto& [tooth, result] : comparison.teeth) {
      if (result.status != ToothStatus::measured) continue;
      const Pose& found = result.motion->after_from_before;
      const Pose& real = truth.movements.at(tooth);
      const Vec3& centre_mm = comparison.pre_arch.crowns.at(tooth).centre_mm;
      const double error_mm = (found * centre_mm - real * centre_mm).norm();
      const double error_deg = degrees(rotation_vector(found.linear() * real.linear().transpose()).norm());
      errors_mm.push_back(error_mm);
      errors_deg.push_back(error_deg);
      claims_mm.push_back(result.motion->uncertainty_mm);
      covered += error_mm <= result.motion->uncertainty_mm && error_deg <= result.motion->uncertainty_deg ? 1 : 0;
      silently_wrong += error_mm > 0.5 || error_deg > 2 ? 1 : 0;
    }
  }
};

void measure_tissue(std::span<const LabelledMesh> arches, TissueModel model, std::string_view name) {
  Tally tally;
  std::uint64_t seed = 0;
  for (const LabelledMesh& arch : arches) {
    ++seed;
    const TreatedArch after = simulate_treatment(arch, {.movements = random_movements(arch, 2.5, 15, seed),
                                                        .tissue = tissue_change(model),
                                                        .noise_mm = 0.02,
                                                        .bend_mm = 0.08,
                                                        .seed = seed});
    tally.teeth += static_cast<int>(after.movements.size());
    try {
      tally.add(compare_scans({arch.mesh, arch.labels}, {after.scan.mesh, after.scan.labels}), after);
    } catch (const UnmeasurableError&) {
      ++tally.refused;
    }
  }
  const auto measured = static_cast<double>(tally.errors_mm.size());
  std::cout << std::format(
      "{:8} median {:.3f} mm {:.2f}°, 95th {:.3f} mm {:.2f}°, measured {:.1f}%, covered {:.1f}%, claim {:.2f} mm, "
      "silently wrong {}, refused {}, splits {}\n",
      name, quantile(tally.errors_mm, 0.5), quantile(tally.errors_deg, 0.5), quantile(tally.errors_mm, 0.95),
      quantile(tally.errors_deg, 0.95), 100 * measured / tally.teeth, 100 * tally.covered / measured,
      quantile(tally.claims_mm, 0.5), tally.silently_wrong, tally.refused, tally.splits);
}

void measure_strangers(std::span<const LabelledMesh> arches) {
  int accepted = 0;
  int pairs = 0;
  for (std::size_t i = 0; i < arches.size(); ++i) {
    for (std::size_t j = i + 1; j < arches.size(); ++j, ++pairs) {
      try {
        compare_scans({arches[i].mesh, arches[i].labels}, {arches[j].mesh, arches[j].labels});
        std::cout << std::format("accepted scans {} and {}\n", i + 1, j + 1);
        ++accepted;
      } catch (const UnmeasurableError&) {
        continue;
      }
    }
  }
  std::cout << std::format("{} of {} pairs of different scans accepted\n", accepted, pairs);
}

}  // namespace
}  // namespace palatrace

int main(int argc, char** argv) {
  using namespace palatrace;
  const std::string_view mode = argc > 2 ? argv[1] : "";
  if (mode != "tissue" && mode != "strangers") {
    std::cerr << "Usage: accuracy_benchmark tissue|strangers LABELLED.ply...\n";
    return 2;
  }
  std::vector<LabelledMesh> arches;
  for (const char* path : std::span(argv, argc).subspan(2)) {
    Scan scan = read_scan(path);
    arches.push_back({std::move(scan.surface), std::move(scan.labels)});
  }
  if (mode == "strangers") {
    measure_strangers(arches);
    return 0;
  }
  measure_tissue(arches, TissueModel::typical, "typical");
  measure_tissue(arches, TissueModel::harsh, "harsh");
  measure_tissue(arches, TissueModel::growth, "growth");
  measure_tissue(arches, TissueModel::split, "split");
}
