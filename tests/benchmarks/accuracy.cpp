// Measures the superimposition and the tooth fits on simulated treatments of labelled arches, with their true labels.

#include <format>
#include <functional>
#include <iostream>

#include "core/io/scan.hpp"
#include "tests/support/trials.hpp"

namespace palatrace {
namespace {

void measure(std::span<const LabelledMesh> arches, std::string_view name,
             const std::function<Trial(const LabelledMesh&, std::uint64_t seed)>& make) {
  Tally tally;
  std::uint64_t seed = 0;
  for (const LabelledMesh& arch : arches) tally.add(make(arch, ++seed));
  std::cout << std::format("{:18}", name) << tally.summary() << '\n' << std::flush;
}

void measure_tissue(std::span<const LabelledMesh> arches) {
  using enum TissueModel;
  for (const auto& [name, model] :
       {std::pair("typical", typical), {"harsh", harsh}, {"growth", growth}, {"split", split}})
    measure(arches, name, [&](const LabelledMesh& arch, std::uint64_t seed) {
      return Trial{arch, simulate_treatment(arch, usual_treatment(arch, model, seed))};
    });
}

void measure_appliances(std::span<const LabelledMesh> arches) {
  using enum PalatalAppliance;
  for (const auto& [name, kind] : {std::pair("Nance button", nance_button),
                                   {"bare button", bare_button},
                                   {"transpalatal arch", transpalatal_arch},
                                   {"expander", expander},
                                   {"miniscrews", miniscrews}})
    measure(arches, name,
            [&](const LabelledMesh& arch, std::uint64_t seed) { return appliance_trial(arch, kind, seed); });
}

void measure_crowns(std::span<const LabelledMesh> arches) {
  for (const auto& [name, altered] : {std::pair("brackets", &Treatment::brackets),
                                      {"bands", &Treatment::bands},
                                      {"wear", &Treatment::worn},
                                      {"overgrown gum", &Treatment::overgrown}}) {
    measure(arches, name, [&](const LabelledMesh& arch, std::uint64_t seed) {
      Treatment treatment = usual_treatment(arch, TissueModel::typical, seed);
      for (const auto& [tooth, movement] : treatment.movements) {
        if (altered != &Treatment::bands || tooth.position() >= 6) (treatment.*altered).insert(tooth);
      }
      return Trial{arch, simulate_treatment(arch, treatment)};
    });
  }
}

/// Each scan is tried against its own treatment, and against the next three scans.
void measure_strangers(std::span<const LabelledMesh> arches) {
  const auto refusal = [](const LabelledMesh& pre,
                          const LabelledMesh& post) -> std::optional<UnmeasurableError::Cause> {
    try {
      compare_scans({pre.mesh, pre.labels}, {post.mesh, post.labels});
      return std::nullopt;
    } catch (const UnmeasurableError& error) {
      return error.cause;
    }
  };
  int pair_count = 0;
  int accepted = 0;
  int disowned = 0;
  int without_palate = 0;
  for (std::size_t i = 0; i < arches.size(); ++i) {
    const auto own =
        refusal(arches[i], simulate_treatment(arches[i], usual_treatment(arches[i], TissueModel::typical, i)).scan);
    disowned += own == UnmeasurableError::Cause::different_mouths ? 1 : 0;
    without_palate += own == UnmeasurableError::Cause::no_palate ? 1 : 0;
    if (own) std::println(std::cout, "refused scan {} against its own treatment", i + 1);
    for (std::size_t j = i + 1; j < std::min(i + 4, arches.size()); ++j, ++pair_count) {
      if (refusal(arches[i], arches[j])) continue;
      std::println(std::cout, "accepted scans {} and {}", i + 1, j + 1);
      ++accepted;
    }
  }
  std::cout << std::format(
      "{} of {} pairs of different scans accepted\nOf {} scans against their own treatment, {} refused as another "
      "mouth and {} for their palate\n",
      accepted, pair_count, arches.size(), disowned, without_palate);
}

}  // namespace

}  // namespace palatrace

int main(int argc, char** argv) {
  using namespace palatrace;
  const std::map<std::string_view, void (*)(std::span<const LabelledMesh>)> modes{{"tissue", measure_tissue},
                                                                                  {"appliances", measure_appliances},
                                                                                  {"crowns", measure_crowns},
                                                                                  {"strangers", measure_strangers}};
  if (argc < 3 || !modes.contains(argv[1])) {
    std::cerr << "Usage: accuracy_benchmark tissue|appliances|crowns|strangers LABELLED.ply...\n";
    return 2;
  }
  std::vector<LabelledMesh> arches;
  for (const char* path : std::span(argv, argc).subspan(2)) {
    Scan scan = read_scan(path);
    arches.push_back({std::move(scan.surface), std::move(scan.labels)});
  }
  modes.at(argv[1])(arches);
}
