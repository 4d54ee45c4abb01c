#include "core/movement/superimposition.hpp"

#include <format>

#include "core/mesh/rigid_fit.hpp"
#include "core/movement/number_mending.hpp"
#include "core/registration/palate_fit.hpp"

namespace palatrace {
namespace {

using Cause = UnmeasurableError::Cause;

constexpr double same_mouth_correlation = 0.55;
constexpr double least_split_mm = 0.5;
constexpr double ample_area_mm2 = 250;

void add_finding(Superimposition& summary, Verdict verdict, std::string finding) {
  const bool is_main = verdict > summary.verdict;
  summary.findings.insert(is_main ? summary.findings.begin() : summary.findings.end(), std::move(finding));
  summary.verdict = std::max(summary.verdict, verdict);
}

/// The one rigid pose that fits the crowns best. Its covariance holds how much they moved against each other.
UncertainPose fit_on_crowns(const JawSurfaces& pre, std::span<const CrownMatch> matches) {
  std::vector<PointPair> pairs;
  Vec3 pivot_mm = Vec3::Zero();
  for (const CrownMatch& match : matches) {
    for (const OrientedPoint& point : thinned(pre.crowns.at(match.pre).points(), 100))
      pairs.push_back({point.point_mm, match.fit.target_from_source * point.point_mm});
    pivot_mm += match.fit.pivot_mm / static_cast<double>(matches.size());
  }
  UncertainPose fit{fit_rigid(pairs), pivot_mm};
  TwistMatrix information = TwistMatrix::Zero();
  double variance_mm2 = square(0.02);
  const auto count = static_cast<double>(pairs.size());
  for (const PointPair& pair : pairs) {
    variance_mm2 += (fit.target_from_source * pair.source_mm - pair.target_mm).squaredNorm() / (3 * count);
    for (int axis = 0; axis < 3; ++axis) {
      const Twist gradient = twist_gradient(pair.source_mm - pivot_mm, Vec3::Unit(axis));
      information += gradient * gradient.transpose() * static_cast<double>(matches.size()) / count;
    }
  }
  fit.covariance = variance_mm2 * inverted(information);
  return fit;
}

JudgedSuperimposition on_teeth(const Labels& labels, const JawSurfaces& pre, std::span<const CrownMatch> matches,
                               const Renumbering& mended, const std::set<Tooth>& teeth) {
  if (teeth.empty()) throw UsageError("Name at least one tooth to measure relative to.");
  std::vector<CrownMatch> chosen;
  std::string numbers;
  JudgedSuperimposition result;
  const auto faces = faces_by_tooth(labels);
  for (const Tooth tooth : teeth) {
    // The user names teeth as the table does.
    const auto match = std::ranges::find(
        matches, tooth, [&](const CrownMatch& candidate) { return renumbered(candidate.pre, mended); });
    if (match == matches.end() || !match->is_sure()) {
      throw Error(
          std::format(
              "Tooth {} (FDI) is not the same crown in both scans, so it cannot be a reference. Name other teeth.",
              tooth.fdi()),
          ExitCode::unmeasurable);
    }
    chosen.push_back(*match);
    numbers += std::format("{}{}", numbers.empty() ? "" : ", ", tooth.fdi());
    result.summary.region_faces.append_range(faces.at(match->pre));
  }
  result.fit = fit_on_crowns(pre, chosen);
  result.summary.verdict = Verdict::caution;
  result.summary.findings = {std::format(
      "Every value is relative to {} (FDI), not to the palate: any movement of those teeth is hidden.", numbers)};
  return result;
}

/// The published method. Its error is the careful fit's, plus however far it lands from that.
void refit_on_whole_rugae(JudgedSuperimposition& result, const ComparedScan& scan, const JawSurfaces& pre,
                          const JawSurfaces& post) {
  result.summary.region_faces =
      faces_where(scan.surface, [&](Index face) { return scan.labels[face] == Label::rugae; });
  const std::vector<OrientedPoint> rugae = pre.points_on(scan.surface, result.summary.region_faces);
  if (area_of_mm2(rugae) < 50)
    throw UnmeasurableError(Cause::no_palate,
                            "Too few rugae are labelled on the first scan. Superimpose on the palate instead.");
  UncertainPose& fit = result.fit;
  const Pose plain = align(thinned(rugae, 4000), post.palate, fit.target_from_source, 2, 2);
  const Pose difference = fit.target_from_source.inverse() * plain;
  const Twist bias =
      (Twist() << rotation_vector(difference.linear()), difference * fit.pivot_mm - fit.pivot_mm).finished();
  fit.target_from_source = plain;
  fit.covariance += bias * bias.transpose() / 2;
  add_finding(result.summary, Verdict::caution,
              "The whole rugae patch is the reference, and its front and sides follow the teeth.");
}

void judge_palate(JudgedSuperimposition& result, const PalateFit& palate, const JawSurfaces& pre) {
  Superimposition& summary = result.summary;
  double worst_mm = 0;
  double disagreement_mm = 0;
  for (const auto& [tooth, crown] : pre.arch.crowns) {
    const Vec3 centre_mm = pre.arch.jaw_from_scan * crown.centre_mm;
    worst_mm = std::max(worst_mm, error_bounds(result.fit.covariance_about(centre_mm)).translation_mm);
    for (const Twist& change : palate.without_parts)
      disagreement_mm = std::max(disagreement_mm,
                                 (change.tail<3>() + change.head<3>().cross(centre_mm - palate.fit.pivot_mm)).norm());
  }
  if (worst_mm <= relevant_error.translation_mm) {
    add_finding(summary, Verdict::good,
                std::format("The palate fixes all six directions of movement, to within {:.2f} mm at every tooth.",
                            std::max(worst_mm, 0.01)));
  } else {
    add_finding(
        summary, worst_mm > 2 * relevant_error.translation_mm ? Verdict::unreliable : Verdict::caution,
        std::format(
            "The palate changed too much, or too little of it was scanned, to fix the teeth better than to {:.1f} mm.",
            worst_mm));
  }
  if (disagreement_mm <= relevant_error.translation_mm) {
    add_finding(summary, Verdict::good,
                std::format("Its parts agree: leaving out any third of it moves no tooth by more than {:.2f} mm.",
                            std::max(disagreement_mm, 0.01)));
  } else {
    add_finding(summary, Verdict::caution,
                std::format("The parts of the palate disagree: leaving out a third of it moves a tooth by {:.1f} mm.",
                            disagreement_mm));
  }
  if (palate.appliance_area_mm2 > 0) {
    add_finding(summary, Verdict::good,
                std::format("An appliance, or something else that is not mucosa, lies on the palate. The {:.0f} mm² at "
                            "and around it were left out.",
                            palate.appliance_area_mm2));
  }
  if (palate.growth_probability > 0.5) {
    add_finding(
        summary, Verdict::caution,
        "The fit allows for growth, which moves the front of the palate vertically. The vault is taken as still.");
  }
  if (palate.shared_area_mm2 < ample_area_mm2) {
    add_finding(
        summary, Verdict::caution,
        std::format("The scans share only {:.0f} mm² of the reference away from the teeth.", palate.shared_area_mm2));
  }
  if (palate.split_mm > least_split_mm) {
    summary.palate_split_mm = palate.split_mm;
    add_finding(summary, Verdict::caution,
                std::format("The halves of the palate moved {:.1f} mm apart. Movements are measured from midway "
                            "between them, and include this widening.",
                            palate.split_mm));
  }
}

/// Refuses, unless the user has chosen to go on.
void object(Superimposition& summary, const ComparisonSettings& settings, Cause cause, const std::string& objection,
            std::string_view remedy) {
  if (!settings.accept_doubtful) throw UnmeasurableError(cause, std::format("{} {}", objection, remedy));
  add_finding(summary, Verdict::unreliable, objection);
}

JudgedSuperimposition on_palate(const ComparedScan& scan, const JawSurfaces& pre, const JawSurfaces& post,
                                std::span<const CrownMatch> matches, const ScannerWarp& warp,
                                const ComparisonSettings& settings) {
  const bool painted = settings.reference == Reference::painted;
  if (painted &&
      std::ranges::any_of(settings.painted_faces, [&](Index face) { return face >= scan.surface.faces.size(); })) {
    throw UsageError("The painted reference region belongs to another scan. Paint it again.");
  }
  const auto palate =
      fit_palate(scan.surface, painted ? settings.painted_faces : pre.palate_faces, pre, post, matches, warp);
  const bool rugae_agree = palate && palate->relief_correlation >= same_mouth_correlation;
  const auto same_crowns = std::ranges::count_if(matches, &CrownMatch::is_sure);

  JudgedSuperimposition result{{.verdict = Verdict::good}};
  constexpr std::string_view use_more_palate =
      "Use scans that show the rugae and the vault, or measure relative to teeth that did not move.";
  if (!rugae_agree && same_crowns < 3) {
    object(result.summary, settings, Cause::different_mouths,
           "These scans do not seem to be of the same mouth: neither the rugae nor the crowns match.",
           "Check that both belong to this patient.");
  } else if (!palate) {
    object(result.summary, settings, Cause::no_palate, "The scans share too little palate to superimpose on.",
           use_more_palate);
  } else if (!rugae_agree) {
    object(result.summary, settings, Cause::no_palate,
           "The teeth match but the rugae do not: the palate is covered, or has changed too much to superimpose on.",
           use_more_palate);
  }
  if (!palate) {
    if (!matches.empty()) result.fit = fit_on_crowns(pre, matches);
    result.fit.covariance.bottomRightCorner<3, 3>() += Mat3::Identity();  // All teeth may have moved together.
    add_finding(result.summary, Verdict::unreliable,
                "The scans are laid over each other by their teeth, so movement that the teeth share is hidden.");
    return result;
  }
  result.fit = palate->fit;
  result.summary.region_faces = palate->stable_faces;
  if (settings.reference == Reference::whole_rugae && palate->appliance_area_mm2 > 0)
    throw UnmeasurableError(Cause::no_palate,
                            "An appliance lies on the palate, so the whole rugae cannot be the reference. Superimpose "
                            "on the palate instead.");
  if (settings.reference == Reference::whole_rugae) refit_on_whole_rugae(result, scan, pre, post);
  if (rugae_agree) judge_palate(result, *palate, pre);
  return result;
}

}  // namespace

JudgedSuperimposition superimpose(const ComparedScan& pre_scan, const ComparedScan& post_scan, const JawSurfaces& pre,
                                  const JawSurfaces& post, std::span<const CrownMatch> matches, const ScannerWarp& warp,
                                  const Renumbering& pre_renumbering, const ComparisonSettings& settings) {
  const bool is_relative = settings.reference == Reference::teeth;
  JudgedSuperimposition result =
      is_relative ? on_teeth(pre_scan.labels, pre, matches, pre_renumbering, settings.reference_teeth)
                  : on_palate(pre_scan, pre, post, matches, warp, settings);
  Superimposition& summary = result.summary;
  const Pose& post_from_pre = result.fit.target_from_source;
  summary.pre_from_post = pre.arch.jaw_from_scan.inverse() * post_from_pre.inverse() * post.arch.jaw_from_scan;

  const std::vector<OrientedPoint> region = pre.points_on(pre_scan.surface, summary.region_faces);
  summary.region_area_mm2 = area_of_mm2(region);
  const std::vector<Index> post_teeth =
      faces_where(post_scan.surface, [&](Index face) { return is_relative && is_tooth(post_scan.labels[face]); });
  const Patch post_crowns(post.points_on(post_scan.surface, post_teeth));
  summary.residual_mm =
      measure_agreement(thinned(region, 3000), is_relative ? post_crowns : post.palate, post_from_pre, 1).residual_mm;

  // No two scannings agree to a few microns, even minutes apart.
  const auto is_copy = [&](const CrownMatch& match) {
    return match.residual_mm < 0.004 &&
           (match.fit.target_from_source * match.fit.pivot_mm - post_from_pre * match.fit.pivot_mm).norm() < 0.01;
  };
  if (!matches.empty() && matches.size() == pre.crowns.size() && std::ranges::all_of(matches, is_copy)) {
    summary.findings.insert(
        summary.findings.begin(),
        "Both files hold the same scan, so nothing has moved. Check that the right files were chosen.");
    summary.verdict = std::max(summary.verdict, Verdict::caution);
  }
  return result;
}

ErrorBounds error_bounds(const TwistMatrix& covariance) {
  // The squared length's mean plus two deviations: within 2% of the true quantile for one to three equal variances.
  const auto bound = [](const Mat3& part) { return std::sqrt(part.trace() + 2 * std::sqrt(2 * part.squaredNorm())); };
  return {bound(covariance.bottomRightCorner<3, 3>()), degrees(bound(covariance.topLeftCorner<3, 3>()))};
}

}  // namespace palatrace
