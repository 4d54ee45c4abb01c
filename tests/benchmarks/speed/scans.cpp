#include "tests/benchmarks/speed/scans.hpp"

#include <cmath>
#include <format>

#include "core/io/files.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/simulation/generated_arch.hpp"

namespace palatrace {

ScanPair generate_pair(std::int64_t face_count) {
  const double edge_mm = 0.283 * std::sqrt(200'000.0 / static_cast<double>(face_count));
  const LabelledMesh again = generate_arch({.edge_mm = 0.99 * edge_mm});
  return {simulate_treatment(generate_arch({.edge_mm = edge_mm}), {.noise_mm = 0.01, .seed = 1}).scan,
          simulate_treatment(again, {.movements = random_movements(again, 1, 5, 1),
                                     .tissue = tissue_change(TissueModel::typical),
                                     .noise_mm = 0.01,
                                     .seed = 2})};
}

std::array<std::string, 2> pair_files(std::int64_t face_count) {
  std::array names{std::format("pre-{}.ply", face_count), std::format("post-{}.ply", face_count)};
  if (!std::filesystem::exists(names[1])) {
    const ScanPair pair = generate_pair(face_count);
    write_file(names[0], ply_bytes({.mesh = pair.before.mesh}));
    write_file(names[1], ply_bytes({.mesh = pair.after.scan.mesh}));
  }
  return names;
}

}  // namespace palatrace
