#include "tests/support/trials.hpp"

#include <algorithm>
#include <format>

namespace palatrace {
namespace {

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return std::numeric_limits<double>::quiet_NaN();
  std::ranges::sort(values);
  return values[std::lround(share * static_cast<double>(values.size() - 1))];
}

}  // namespace

Treatment usual_treatment(const LabelledMesh& arch, TissueModel tissue, std::uint64_t seed) {
  Random random(seed);
  const bool is_stitched = seed % 2 == 0;
  return {.movements = seed % 3 == 0   ? planned_movements(arch, Mechanics::retraction, 3.5, seed)
                       : seed % 3 == 1 ? random_movements(arch, 2.5, 15, seed)
                                       : planned_movements(arch, Mechanics::expansion, 2, seed),
          .tissue = varied(tissue_change(tissue), random),
          .noise_mm = 0.02,
          .bend_mm = 0.08,
          .ripple_mm = is_stitched ? 0.015 : 0.005,
          .bend_strains = !is_stitched,
          .seed = seed};
}

Trial appliance_trial(const LabelledMesh& arch, PalatalAppliance kind, std::uint64_t seed) {
  Treatment treatment = usual_treatment(arch, TissueModel::typical, seed);
  const Arch described = describe_arch(arch.mesh, arch.labels);
  const Vec3 drift_mm = described.jaw_from_scan.linear().transpose() * Vec3(0, 1.3, 0.75);
  const Pose drift(Eigen::Translation3d{kind == PalatalAppliance::miniscrews ? Vec3::Zero() : drift_mm});
  for (const Side side : {Side::right, Side::left}) treatment.movements[anchor_tooth(described, side)] = drift;
  Random random(seed);
  const Mesh appliance = make_appliance(arch, kind, random);
  TreatedArch after = simulate_treatment(arch, treatment);
  after.scan = wearing(std::move(after.scan), transformed(appliance, after.pre_from_post.inverse() * drift));
  return {wearing(arch, appliance), std::move(after)};
}

void Tally::add(const Trial& trial) {
  const auto& [before, after] = trial;
  try {
    add(compare_scans({before.mesh, before.labels}, {after.scan.mesh, after.scan.labels}), after.movements);
  } catch (const UnmeasurableError&) {
    teeth += static_cast<int>(after.movements.size());
    ++refused;
  }
}

void Tally::add(const Comparison& comparison, const std::map<Tooth, Pose>& true_movements) {
  teeth += static_cast<int>(true_movements.size());
  for (auto& [word, count] : findings)
    count += std::ranges::any_of(comparison.superimposition.findings,
                                 [&](const std::string& finding) { return finding.contains(word); })
                 ? 1
                 : 0;
  for (const auto& [tooth, result] : comparison.teeth) {
    if (result.status != ToothStatus::measured) continue;
    const Pose& found = result.motion->after_from_before;
    const Pose& real = true_movements.at(tooth);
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

std::string Tally::summary() const {
  const auto measured = static_cast<double>(errors_mm.size());
  std::string text = std::format(
      "median {:.3f} mm {:.2f}°, 95th {:.3f} mm {:.2f}°, measured {:.1f}%, covered {:.1f}%, claim {:.2f} mm, silently "
      "wrong {}, refused {}",
      quantile(errors_mm, 0.5), quantile(errors_deg, 0.5), quantile(errors_mm, 0.95), quantile(errors_deg, 0.95),
      100 * measured / teeth, 100 * covered / measured, quantile(claims_mm, 0.5), silently_wrong, refused);
  for (const auto& [word, count] : findings) text += std::format(", {} {}", word, count);
  return text;
}

}  // namespace palatrace
