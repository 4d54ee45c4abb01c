#include "core/case/case_edits.hpp"

#include <algorithm>
#include <ranges>

#include "core/case/analysis.hpp"
#include "core/case/editing.hpp"
#include "core/editing/carrying.hpp"
#include "core/editing/identity.hpp"

namespace palatrace {
namespace {

/// The one crown that a match's faces on one of its scans lie on.
std::optional<Tooth> crown_of(const Case& patient_case, const HandMatch& match, std::size_t side) {
  const Labels& labels = patient_case.timepoints.at(match.scans[side]).segmentation->labels;
  const Label label = labels.at(match.faces.front()[side]);
  const bool is_one =
      std::ranges::all_of(match.faces, [&](const auto& pair) { return labels.at(pair[side]) == label; });
  return is_one ? tooth_of(label) : std::nullopt;
}

void check_triangles(const Case& patient_case, const HandMatch& match) {
  const double least_area_mm2 = match.is_crown ? 1.5 : 10;
  const auto point_mm = [&](std::size_t corner, std::size_t side) {
    return patient_case.timepoints.at(match.scans[side]).scan->surface.centre_mm(match.faces[corner % 3][side]);
  };
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const auto edge_mm = [&](std::size_t to, std::size_t side) -> Vec3 {
      return point_mm(corner + to, side) - point_mm(corner, side);
    };
    if (edge_mm(1, 0).cross(edge_mm(2, 0)).norm() / 2 < least_area_mm2)
      throw Error("The three points lie too close together, or in a line. Spread them out.");
    if (std::abs(edge_mm(1, 0).norm() - edge_mm(1, 1).norm()) > 2 + 0.08 * edge_mm(1, 0).norm())
      throw Error("The points are not equally far apart on the two scans. Click the same places, in the same order.");
  }
}

}  // namespace

void match_by_hand(Case& patient_case, HandMatch match) {
  if (match.faces.size() == 3) check_triangles(patient_case, match);
  Case edited = patient_case;
  EditTitle title{EditKind::start_superimposition, match.scans[0]};
  const std::array crowns{crown_of(edited, match, 0), crown_of(edited, match, 1)};
  if (match.is_crown && !(crowns[0] && crowns[1])) throw Error("On each scan, click one and the same labelled crown.");
  std::erase_if(edited.hand_matches, [&](const HandMatch& old) {
    if (old.is_crown != match.is_crown || !std::ranges::is_permutation(old.scans, match.scans)) return false;
    const std::size_t first = old.scans[0] == match.scans[0] ? 0 : 1;
    return !old.is_crown || crown_of(edited, old, first) == crowns[0] || crown_of(edited, old, 1 - first) == crowns[1];
  });
  if (match.is_crown) {
    title = {match.faces.size() == 3 ? EditKind::start_crown_fit : EditKind::pair_crowns,
             match.scans[0],
             {*crowns[0], *crowns[1]}};
    Draft second = draft_of(edited.timepoints[match.scans[1]]);
    if (crowns[0]->dentition() != crowns[1]->dentition())
      throw Error("A primary tooth is never paired with a permanent one. Correct its number first.");
    give_number(second, *crowns[1], *crowns[0]);
    set_draft(edited.timepoints[match.scans[1]], std::move(second));
  }
  edited.hand_matches.push_back(std::move(match));
  commit_edit(patient_case, std::move(edited), std::move(title));
}

void clear_hand_matches(Case& patient_case) {
  Case edited = patient_case;
  edited.hand_matches.clear();
  commit_edit(patient_case, std::move(edited), {EditKind::clear_hand_matches, patient_case.pre_index});
}

void carry_to_other_scans(Case& patient_case, std::size_t scan, Tooth tooth, const Progress& progress) {
  const Draft source = draft_of(patient_case.timepoints.at(scan));
  require_crown(source.labels(), tooth);
  std::vector<Tooth> teeth{tooth};
  if (const auto done = patient_case.history.done(); !done.empty()) {
    const EditTitle& last = done.back()->title;
    if (last.scan == scan && std::ranges::contains(last.teeth, tooth)) teeth = last.teeth;
  }
  Case edited = patient_case;
  std::set<Tooth> carried;
  const auto count = static_cast<double>(edited.timepoints.size());
  for (std::size_t other = 0; other < edited.timepoints.size(); ++other) {
    Timepoint& target = edited.timepoints[other];
    if (other == scan || !target.segmentation) continue;
    Draft draft = draft_of(target);
    carried.merge(
        carry_crowns(edited.timepoints[scan].scan->surface, source, teeth, target.scan->surface, draft,
                     progress.part(static_cast<double>(other) / count, static_cast<double>(other + 1) / count)));
    set_draft(target, std::move(draft));
  }
  if (!carried.contains(tooth)) throw Error("No other scan holds a crown of this shape, so nothing was carried.");
  commit_edit(patient_case, std::move(edited), {EditKind::carry, scan, {carried.begin(), carried.end()}});
}

void relabel(Case& patient_case, std::size_t scan, const Segmenter& segmenter, const Progress& progress) {
  Case edited = patient_case;
  Timepoint& timepoint = edited.timepoints.at(scan);
  Draft draft = draft_of(timepoint);
  std::vector<bool> edited_faces(draft.labels().size());
  std::set<Tooth> edited_teeth;
  for (const auto& edit : patient_case.history.done()) {
    for (const ScanDelta& delta : edit->scans) {
      if (delta.scan != scan || edit->title.kind == EditKind::relabel) continue;
      for (const FaceRun& run : delta.labels) {
        std::fill_n(edited_faces.begin() + run.first, run.count, true);
        for (const int fdi : {run.before, run.after}) {
          if (const auto tooth = Tooth::from_fdi(fdi)) edited_teeth.insert(*tooth);
        }
      }
    }
  }
  if (patient_case.history.withheld)
    throw Error("This copy does not say what was edited, so the model might overwrite it. Use the original case.");
  Timepoint fresh{
      timepoint.scan, {}, std::make_shared<const Segmentation>(segmenter.segment(*timepoint.scan, progress))};
  adopt_numbers(fresh, patient_case.timepoints);
  take_model_labels(draft, *fresh.segmentation, std::move(edited_faces), std::move(edited_teeth));
  set_draft(timepoint, std::move(draft));
  note_model(edited, segmenter.model_version());
  commit_edit(patient_case, std::move(edited), {EditKind::relabel, scan});
}

}  // namespace palatrace
