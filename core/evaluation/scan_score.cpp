#include "core/evaluation/scan_score.hpp"

#include <algorithm>
#include <set>

namespace palatrace {
namespace {

/// Some labelled scans have stray specks of a number.
constexpr double least_tooth_mm2 = 2;

using Overlaps = std::map<std::pair<Label, Label>, double>;

template <typename InTruth, typename InFound>
double area_mm2(const Overlaps& overlaps_mm2, InTruth in_truth, InFound in_found) {
  double sum_mm2 = 0;
  for (const auto& [labels, overlap_mm2] : overlaps_mm2)
    sum_mm2 += in_truth(labels.first) && in_found(labels.second) ? overlap_mm2 : 0;
  return sum_mm2;
}

bool any(Label /*label*/) { return true; }
auto is(Label wanted) {
  return [wanted](Label label) { return label == wanted; };
}

template <typename InFound>
double iou(const Overlaps& overlaps_mm2, Label truth, InFound in_found) {
  const double both_mm2 = area_mm2(overlaps_mm2, is(truth), in_found);
  return both_mm2 / (area_mm2(overlaps_mm2, is(truth), any) + area_mm2(overlaps_mm2, any, in_found) - both_mm2);
}

bool has_premolars_place(Tooth tooth) { return tooth.position() == 4 || tooth.position() == 5; }

}  // namespace

double ScanScore::tooth_iou() const {
  double sum = 0;
  for (const ToothScore& tooth : teeth) sum += tooth.iou;
  return sum / static_cast<double>(std::max<std::size_t>(teeth.size() + invented.size(), 1));
}

ScanScore score_scan(const LabelledMesh& truth, const Segmentation& found) {
  Overlaps overlaps_mm2;
  for (Index face = 0; face < truth.labels.size(); ++face)
    overlaps_mm2[{truth.labels[face], found.labels[face]}] += truth.mesh.area_mm2(face);
  std::set<Tooth> true_teeth;
  for (const Tooth tooth : all_teeth()) {
    if (area_mm2(overlaps_mm2, is(label_of(tooth)), any) >= least_tooth_mm2) true_teeth.insert(tooth);
  }
  const auto is_only_premolar = [&](Tooth tooth) {
    return has_premolars_place(tooth) && std::ranges::count_if(true_teeth, [&](Tooth other) {
                                           return has_premolars_place(other) && other.side() == tooth.side();
                                         }) == 1;
  };
  const auto stands_for = [&](Tooth given, Tooth real) {
    if (true_teeth.contains(given) && given.slot() == real.slot()) return given == real;
    return given.slot() == real.slot() ||
           (is_only_premolar(real) && has_premolars_place(given) && given.side() == real.side());
  };

  ScanScore score;
  for (const Tooth tooth : true_teeth) {
    const Label label = label_of(tooth);
    Label most = Label::gum;
    double most_mm2 = 0;
    for (const auto& [labels, overlap_mm2] : overlaps_mm2) {
      if (labels.first == label && overlap_mm2 > most_mm2)
        std::tie(most, most_mm2) = std::pair(labels.second, overlap_mm2);
    }
    const auto is_right = [&](Label given) { return tooth_of(given) && stands_for(*tooth_of(given), tooth); };
    ToothScore& entry = score.teeth.emplace_back(tooth, iou(overlaps_mm2, label, is_right), tooth_of(most));
    entry.is_rightly_numbered = is_right(most);
    entry.is_only_premolar = is_only_premolar(tooth);
    if (!entry.found_as) continue;
    entry.outline_iou = iou(overlaps_mm2, label, is(most));
    if (found.confidence.contains(*entry.found_as)) entry.confidence = found.confidence.at(*entry.found_as);
  }
  for (const Tooth tooth : all_teeth()) {
    if (area_mm2(overlaps_mm2, any, is(label_of(tooth))) == 0) continue;
    score.has_found_primary |= tooth.is_primary();
    if (std::ranges::none_of(true_teeth, [&](Tooth real) { return stands_for(tooth, real); }))
      score.invented.push_back(tooth);
  }
  if (area_mm2(overlaps_mm2, is(Label::rugae), any) > 0)
    score.rugae_iou = iou(overlaps_mm2, Label::rugae, is(Label::rugae));
  return score;
}

}  // namespace palatrace
