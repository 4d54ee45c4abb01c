#pragma once

#include <set>

#include "core/anatomy/corrections.hpp"
#include "core/base/progress.hpp"

namespace palatrace {

// Every point, direction and transform here is in the pre-treatment scan's coordinates.

/// What the two scans are superimposed on.
enum class Reference {
  palate,       ///< The medial rugae and the vault, weighted by how stable each part proves.
  whole_rugae,  ///< Plain ICP on the whole rugae patch, as in the published method.
  painted,      ///< `ComparisonSettings::painted_faces`.
  teeth,        ///< `ComparisonSettings::reference_teeth`. Every movement is then relative to them.
};

struct ComparisonSettings {
  Reference reference = Reference::palate;
  std::vector<Index> painted_faces;  ///< Of the pre-treatment scan.
  std::set<Tooth> reference_teeth;
  /// Go on where the scans would be refused for their palates, with every value marked doubtful.
  bool accept_doubtful = false;
};

enum class Verdict { good, caution, unreliable };

struct Superimposition {
  Pose pre_from_post = Pose::Identity();
  Verdict verdict = Verdict::unreliable;
  std::vector<std::string> findings;  ///< The verdict in whole sentences, the main one first.
  std::vector<Index> region_faces;    ///< The faces of the pre-treatment scan that it rests on.
  double region_area_mm2 = 0;
  double residual_mm = 0;      ///< Root mean square distance between the scans over the region.
  double palate_split_mm = 0;  ///< How far the palate's halves moved apart; 0 when that was not found.
};

struct ToothMotion {
  Pose after_from_before = Pose::Identity();  ///< Carries the pre-treatment crown to its place after treatment.
  double uncertainty_mm = 0;   ///< 95% bound on the error of the whole translation at the crown's centre.
  double uncertainty_deg = 0;  ///< The same for the whole rotation.
  double residual_mm = 0;      ///< Root mean square distance where the two crowns agree.
  double overlap = 0;          ///< The share of the smaller crown where they do.
};

enum class ToothStatus { measured, doubtful, only_pre, only_post, not_matched };

struct ToothResult {
  ToothStatus status = ToothStatus::not_matched;
  std::string reason;                 ///< A sentence, for a doubtful or unmatched tooth.
  std::optional<ToothMotion> motion;  ///< Only when measured or doubtful.
};

struct Comparison {
  Superimposition superimposition;
  std::map<Tooth, ToothResult> teeth;
  Arch pre_arch;
  Arch post_arch;  ///< In the post-treatment scan's coordinates.
  /// Numbers that matching the crowns mended. The rest of the comparison uses the new ones: apply these to the labels.
  Renumbering pre_renumbering;
  Renumbering post_renumbering;
};

struct ComparedScan {
  const Mesh& surface;
  const Labels& labels;
  /// The probability of each number that the model gave. Other teeth keep their numbers.
  std::map<Tooth, double> number_probability;
  const Corrections& corrections = no_corrections;
  bool keeps_numbers = false;  ///< None is mended, however unsure. A crown with two numbers is then doubtful.
};

struct ComparisonAids;

/// Throws UnmeasurableError when there is too little palate, or the scans are of different mouths.
Comparison compare_scans(const ComparedScan& pre, const ComparedScan& post, const ComparisonSettings& settings = {},
                         const Progress& progress = {}, const ComparisonAids* aids = nullptr);

/// The new numbers that give the crowns of `added` those that they have in `settled`.
Renumbering numbers_to_match(const ComparedScan& settled, const ComparedScan& added);

}  // namespace palatrace
