#include "core/case/editing.hpp"

#include <algorithm>

#include "core/case/analysis.hpp"

namespace palatrace {
namespace {

template <typename Value>
std::optional<Change<Value>> change_of(const Value& before, const Value& after) {
  return before == after ? std::nullopt : std::optional(Change<Value>{before, after});
}

template <typename Value>
void apply_change(const std::optional<Change<Value>>& change, Direction direction, Value& value) {
  if (change) value = change->toward(direction);
}

ScanDelta scan_delta(std::size_t scan, const Timepoint& before, const Timepoint& after) {
  const Segmentation& old = *before.segmentation;
  const Segmentation& now = *after.segmentation;
  ScanDelta delta{scan,
                  face_delta(as_bytes(std::span(old.labels)), as_bytes(std::span(now.labels))),
                  face_delta(as_bytes(std::span(before.corrections->marks.bits)),
                             as_bytes(std::span(after.corrections->marks.bits))),
                  {},
                  change_of(before.corrections->notes, after.corrections->notes)};
  const auto fields = [](const auto& entry) {
    return std::tie(entry.first, entry.second.probability, entry.second.second_best);
  };
  if (!std::ranges::equal(old.confidence, now.confidence, {}, fields, fields))
    delta.confidence = {old.confidence, now.confidence};
  return delta;
}

void apply_edit(Case& patient_case, const Edit& edit, Direction direction) {
  for (const ScanDelta& delta : edit.scans) {
    Draft draft = draft_of(patient_case.timepoints[delta.scan]);
    std::vector<std::uint8_t>& marks = draft.corrections.marks.bits;
    marks.resize(draft.labels().size());
    apply_delta(delta.labels, direction, as_writable_bytes(std::span(draft.labels())));
    apply_delta(delta.marks, direction, as_writable_bytes(std::span(marks)));
    apply_change(delta.confidence, direction, draft.segmentation.confidence);
    apply_change(delta.notes, direction, draft.corrections.notes);
    set_draft(patient_case.timepoints[delta.scan], std::move(draft));
  }
  apply_change(edit.reference, direction, patient_case.settings.reference);
  apply_change(edit.hand_matches, direction, patient_case.hand_matches);
  apply_change(edit.model_version, direction, patient_case.model_version);
  drop_empty_reference(patient_case);  // The scans may have been swapped since.
  patient_case.comparison.reset();
  patient_case.approval.reset();
}

}  // namespace

Draft draft_of(const Timepoint& timepoint) { return {*timepoint.segmentation, *timepoint.corrections}; }

void set_draft(Timepoint& timepoint, Draft draft) {
  draft.tidy();
  timepoint.segmentation = std::make_shared<const Segmentation>(std::move(draft.segmentation));
  timepoint.corrections = std::make_shared<const Corrections>(std::move(draft.corrections));
}

bool commit_edit(Case& current, Case edited, EditTitle title) {
  drop_empty_reference(edited);
  Edit edit{std::move(title),
            std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()),
            {},
            change_of(current.settings.reference, edited.settings.reference),
            change_of(current.hand_matches, edited.hand_matches),
            change_of(current.model_version, edited.model_version)};
  for (std::size_t scan = 0; scan < current.timepoints.size(); ++scan) {
    const Timepoint& before = current.timepoints[scan];
    const Timepoint& after = edited.timepoints[scan];
    if (before.segmentation == after.segmentation && before.corrections == after.corrections) continue;
    ScanDelta delta = scan_delta(scan, before, after);
    if (!delta.labels.empty() || !delta.marks.empty() || delta.confidence || delta.notes)
      edit.scans.push_back(std::move(delta));
  }
  if (edit.scans.empty() && !edit.reference && !edit.hand_matches) return false;
  History& history = current.history;
  history.edits.resize(history.done_count);
  history.edits.push_back(std::make_shared<const Edit>(std::move(edit)));
  return redo(current);  // The case only ever changes by its deltas, so they cannot disagree with it.
}

bool commit_draft(Case& current, Draft draft, EditTitle title) {
  Case edited = current;
  set_draft(edited.timepoints.at(title.scan), std::move(draft));
  if (title.kind == EditKind::reference_region && title.scan == edited.pre_index)
    edited.settings.reference = Reference::painted;
  return commit_edit(current, std::move(edited), std::move(title));
}

bool undo(Case& patient_case) {
  History& history = patient_case.history;
  if (history.done_count == 0) return false;
  apply_edit(patient_case, *history.edits[--history.done_count], Direction::back);
  return true;
}

bool redo(Case& patient_case) {
  History& history = patient_case.history;
  if (history.done_count == history.edits.size()) return false;
  apply_edit(patient_case, *history.edits[history.done_count++], Direction::forward);
  return true;
}

}  // namespace palatrace
