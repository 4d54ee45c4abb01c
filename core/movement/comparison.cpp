#include "core/movement/comparison.hpp"

#include <oneapi/tbb/parallel_invoke.h>

#include <format>

#include "core/movement/number_mending.hpp"
#include "core/movement/superimposition.hpp"

namespace palatrace {
namespace {

NumberBeliefs beliefs_of(const ComparedScan& scan, const Arch& arch) {
  NumberBeliefs beliefs;
  for (const auto& [tooth, crown] : arch.crowns) {
    beliefs[tooth] = scan.number_probability.contains(tooth) ? std::min(scan.number_probability.at(tooth), 0.9999) : 1;
  }
  return beliefs;
}

std::set<Tooth> fixed_teeth(const NumberBeliefs& beliefs) {
  std::set<Tooth> teeth;
  for (const auto& [tooth, probability] : beliefs) {
    if (probability >= 1) teeth.insert(tooth);
  }
  return teeth;
}

/// Scanners are true to 0.05 to 0.09 mm over the arch. Both scans bend, and the more the further from the reference.
TwistMatrix scanner_bend(double arm_mm) {
  constexpr double half_arch_mm = 28;
  const double shift_mm = 0.012 + 0.025 * square(arm_mm / half_arch_mm);
  const double turn_rad = 2 * 0.03 * arm_mm / square(half_arch_mm);
  return (Twist() << Vec3::Constant(square(turn_rad)), Vec3::Constant(square(shift_mm))).finished().asDiagonal();
}

/// Empty when the number can be trusted. A quadrant's only premolar may be either one, which changes no finding.
std::string number_doubt(const CrownMatch& match, const MendedNumbers& mended, const NumberBeliefs& pre,
                         const NumberBeliefs& post) {
  constexpr double sure_probability = 0.75;
  const Tooth after = renumbered(match.post, mended.post);
  if (renumbered(match.pre, mended.pre) != after)
    return std::format("The same crown is numbered {} (FDI) on the second scan.", after.fdi());
  const bool is_premolar = !after.is_primary() && (after.position() == 4 || after.position() == 5);
  if (is_premolar && !pre.contains(Tooth(after.side(), 9 - after.position()))) return {};
  return std::max(pre.at(match.pre), post.at(match.post)) < sure_probability
             ? "The tooth's number is uncertain on both scans."
             : "";
}

ToothResult judge_tooth(const CrownMatch& match, const Arch& arch, const JudgedSuperimposition& base,
                        const std::string& doubt_of_number) {
  const Vec3 centre_mm = arch.jaw_from_scan * arch.crowns.at(match.pre).centre_mm;
  const Pose motion = base.fit.target_from_source.inverse() * match.fit.target_from_source;
  // The superimposition's error acts where the crown ends up.
  const Vec3 moved_mm = motion * centre_mm;
  const ErrorBounds bounds = error_bounds(base.fit.covariance_about(moved_mm) + match.fit.covariance_about(centre_mm) +
                                          scanner_bend((moved_mm - base.fit.pivot_mm).norm()));

  std::string reason;
  if (base.summary.verdict == Verdict::unreliable) {
    reason = "The superimposition is unreliable.";
  } else if (!match.is_sure()) {
    reason = std::format("The crown's shape differs between the scans: {:.0f}% of it fits.", 100 * match.overlap);
  } else if (!doubt_of_number.empty()) {
    reason = doubt_of_number;
  } else if (bounds.translation_mm > relevant_error.translation_mm ||
             bounds.rotation_deg > relevant_error.rotation_deg) {
    reason = std::format("The values may be off by up to {:.1f} mm and {:.1f}°.", bounds.translation_mm,
                         bounds.rotation_deg);
  }
  return {reason.empty() ? ToothStatus::measured : ToothStatus::doubtful, reason,
          ToothMotion{arch.jaw_from_scan.inverse() * motion * arch.jaw_from_scan, bounds.translation_mm,
                      bounds.rotation_deg, match.residual_mm, match.overlap}};
}

Arch renumbered_arch(const ComparedScan& scan, const Arch& arch, const Renumbering& renumbering) {
  if (renumbering.empty()) return arch;
  Labels labels = scan.labels;
  renumber(labels, renumbering);
  return describe_arch(scan.surface, labels);
}

}  // namespace

Comparison compare_scans(const ComparedScan& pre_scan, const ComparedScan& post_scan,
                         const ComparisonSettings& settings, const Progress& progress) {
  progress.report(0);
  std::optional<JawSurfaces> pre;
  std::optional<JawSurfaces> post;
  tbb::parallel_invoke([&] { pre.emplace(pre_scan.surface, pre_scan.labels); },
                       [&] { post.emplace(post_scan.surface, post_scan.labels); });
  progress.report(0.25);

  const NumberBeliefs pre_beliefs = beliefs_of(pre_scan, pre->arch);
  const NumberBeliefs post_beliefs = beliefs_of(post_scan, post->arch);
  const std::vector<CrownMatch> matches =
      match_crowns(*pre, *post, fixed_teeth(pre_beliefs), fixed_teeth(post_beliefs));
  const MendedNumbers mended = mend_numbers(matches, pre_beliefs, post_beliefs);
  progress.report(0.5);

  const JudgedSuperimposition base = superimpose(pre_scan, post_scan, *pre, *post, matches, mended.pre, settings);
  Comparison comparison{base.summary,
                        {},
                        renumbered_arch(pre_scan, pre->arch, mended.pre),
                        renumbered_arch(post_scan, post->arch, mended.post),
                        mended.pre,
                        mended.post};
  std::set<Tooth> matched_after;
  for (const CrownMatch& match : matches) {
    comparison.teeth[renumbered(match.pre, mended.pre)] =
        judge_tooth(match, pre->arch, base, number_doubt(match, mended, pre_beliefs, post_beliefs));
    matched_after.insert(renumbered(match.post, mended.post));
  }
  for (const auto& [tooth, crown] : comparison.pre_arch.crowns) {
    const bool has_namesake = comparison.post_arch.crowns.contains(tooth) && !matched_after.contains(tooth);
    comparison.teeth.emplace(
        tooth,
        has_namesake
            ? ToothResult{ToothStatus::not_matched,
                          "The crown does not have the same shape in both scans. Check its number and its borders."}
            : ToothResult{ToothStatus::only_pre});
  }
  for (const auto& [tooth, crown] : comparison.post_arch.crowns) {
    if (!matched_after.contains(tooth)) comparison.teeth.emplace(tooth, ToothResult{ToothStatus::only_post});
  }
  progress.report(1);
  return comparison;
}

}  // namespace palatrace
