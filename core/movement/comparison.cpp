#include "core/movement/comparison.hpp"

#include <oneapi/tbb/parallel_invoke.h>

#include <format>

#include "core/base/timings.hpp"
#include "core/movement/comparison_aids.hpp"
#include "core/movement/lone_crown.hpp"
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

NumberBeliefs as_certain(NumberBeliefs beliefs) {
  for (auto& [tooth, probability] : beliefs) probability = 1;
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
  if (after.is_premolar() && !pre.contains(Tooth(after.side(), 9 - after.position()))) return {};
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

Arch renumbered_arch(const ComparedScan& scan, const Renumbering& renumbering) {
  Labels labels = scan.labels;
  renumber(labels, renumbering);
  return describe_arch(scan.surface, labels, scan.corrections.notes.frames);
}

void prepare(ComparisonMemory::Prepared& prepared, const ComparedScan& scan, const std::optional<Pose>& fitting_frame) {
  if (prepared.surface == &scan.surface && prepared.labels == scan.labels && prepared.corrections == scan.corrections &&
      !fitting_frame && !prepared.fitting_frame)
    return;
  prepared = {&scan.surface, scan.labels, scan.corrections, fitting_frame,
              std::make_shared<const JawSurfaces>(scan.surface, scan.labels, scan.corrections, fitting_frame)};
}

}  // namespace

Renumbering numbers_to_match(const ComparedScan& settled, const ComparedScan& added) {
  const JawSurfaces first(settled.surface, settled.labels, settled.corrections);
  const JawSurfaces second(added.surface, added.labels, added.corrections);
  const NumberBeliefs certain = as_certain(beliefs_of(settled, first.arch));
  const NumberBeliefs beliefs = beliefs_of(added, second.arch);
  return mend_numbers(match_crowns(first, second, fixed_teeth(certain), fixed_teeth(beliefs)), certain, beliefs).post;
}

Comparison compare_scans(const ComparedScan& pre_scan, const ComparedScan& post_scan,
                         const ComparisonSettings& settings, const Progress& progress, const ComparisonAids* aids) {
  const ComparisonAids help = aids ? *aids : ComparisonAids{};
  ComparisonMemory own_memory;
  ComparisonMemory& memory = help.memory ? *help.memory : own_memory;
  const std::scoped_lock lock(memory.in_use);
  progress.report(0);
  StageTimer timer("describe arches");
  if (help.rough_pre_from_post) {
    prepare(memory.pre, pre_scan, {});
    prepare(memory.post, post_scan, memory.pre.surfaces->arch.jaw_from_scan * *help.rough_pre_from_post);
  } else {
    tbb::parallel_invoke([&] { prepare(memory.pre, pre_scan, {}); }, [&] { prepare(memory.post, post_scan, {}); });
  }
  const JawSurfaces& pre = *memory.pre.surfaces;
  const JawSurfaces& post = *memory.post.surfaces;
  progress.report(0.25);
  timer.next("match crowns");

  const NumberBeliefs pre_beliefs = beliefs_of(pre_scan, pre.arch);
  const NumberBeliefs post_beliefs = beliefs_of(post_scan, post.arch);
  std::vector<CrownMatch> matches =
      match_crowns(pre, post, fixed_teeth(pre_beliefs), fixed_teeth(post_beliefs), help.hand_pairs, &memory.crown_fits);
  const MendedNumbers mended = mend_numbers(matches, pre_scan.keeps_numbers ? as_certain(pre_beliefs) : pre_beliefs,
                                            post_scan.keeps_numbers ? as_certain(post_beliefs) : post_beliefs);
  progress.report(0.5);
  timer.next("superimpose");

  const ScannerWarp warp(pre, post, matches);
  const JudgedSuperimposition base = superimpose(pre_scan, post_scan, pre, post, matches, warp, mended.pre, settings);
  Comparison comparison{
      base.summary,
      {},
      mended.pre.empty() ? pre.arch : renumbered_arch(pre_scan, mended.pre),
      mended.post.empty() && !help.rough_pre_from_post ? post.arch : renumbered_arch(post_scan, mended.post),
      mended.pre,
      mended.post};
  std::set<Tooth> matched_after;
  for (const CrownMatch& match : matches) {
    comparison.teeth[renumbered(match.pre, mended.pre)] =
        judge_tooth(match, pre.arch, base, number_doubt(match, mended, pre_beliefs, post_beliefs));
    matched_after.insert(renumbered(match.post, mended.post));
  }
  const Pose& post_from_pre = base.fit.target_from_source;
  for (const auto& [given, crown] : pre.arch.crowns) {
    const Tooth tooth = renumbered(given, mended.pre);
    if (comparison.teeth.contains(tooth)) continue;
    const bool has_namesake = comparison.post_arch.crowns.contains(tooth) && !matched_after.contains(tooth);
    comparison.teeth[tooth] =
        has_namesake
            ? ToothResult{ToothStatus::not_matched,
                          "The crown does not have the same shape in both scans. Check its number and its borders."}
            : judge_lone_crown(given, pre, post_scan.surface, post, post_from_pre, ToothStatus::only_pre);
  }
  for (const auto& [given, crown] : post.arch.crowns) {
    const Tooth tooth = renumbered(given, mended.post);
    if (!matched_after.contains(tooth) && !comparison.teeth.contains(tooth))
      comparison.teeth[tooth] =
          judge_lone_crown(given, post, pre_scan.surface, pre, post_from_pre.inverse(), ToothStatus::only_post);
  }
  progress.report(1);
  return comparison;
}

}  // namespace palatrace
