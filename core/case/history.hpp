#pragma once

#include <chrono>
#include <memory>

#include "core/editing/face_delta.hpp"
#include "core/movement/comparison.hpp"
#include "core/segmentation/segmentation.hpp"

namespace palatrace {

/// Faces that the user says are the same places on two scans. Faces outlast any renumbering.
struct HandMatch {
  bool is_crown = false;  ///< It concerns the crown that the faces lie on, and not the superimposition.
  std::array<std::size_t, 2> scans{};
  std::vector<std::array<Index, 2>> faces;  ///< One pair only pairs two crowns. Three also start the fit.

  bool operator==(const HandMatch&) const = default;
};

/// The values are part of the case format, so a new kind goes at the end.
enum class EditKind : std::uint8_t {
  confirm,
  renumber,
  swap,
  shift_quadrant,
  switch_dentition,
  merge,
  split,
  add_crown,
  delete_crown,
  mark_supernumerary,
  mark_missing,
  border,
  rugae,
  mask,
  reference_region,
  trim,
  start_superimposition,
  start_crown_fit,
  pair_crowns,
  clear_hand_matches,
  crown_frame,
  jaw_frame,
  reset_frames,
  carry,
  relabel,
};

template <typename Value>
struct Change {
  Value before;
  Value after;

  [[nodiscard]] const Value& toward(Direction direction) const {
    return direction == Direction::forward ? after : before;
  }
};

struct ScanDelta {
  std::size_t scan = 0;
  FaceDelta labels;
  FaceDelta marks;
  std::optional<Change<std::map<Tooth, NumberConfidence>>> confidence;
  std::optional<Change<ToothNotes>> notes;
};

/// What an edit is, for the history and the report.
struct EditTitle {
  EditKind kind = EditKind::confirm;
  std::size_t scan = 0;
  std::vector<Tooth> teeth;

  bool operator==(const EditTitle&) const = default;
};

/// One step of undo, holding only what it changed.
struct Edit {
  EditTitle title;
  std::chrono::sys_seconds time;
  std::vector<ScanDelta> scans;
  std::optional<Change<Reference>> reference;
  std::optional<Change<std::vector<HandMatch>>> hand_matches;
  std::optional<Change<std::string>> model_version;
};

struct History {
  std::vector<std::shared_ptr<const Edit>> edits;
  std::size_t done_count = 0;  ///< The edits after these were undone, and can be redone.
  bool withheld = false;       ///< A de-identified copy holds the outcome of edits that it does not list.

  [[nodiscard]] std::span<const std::shared_ptr<const Edit>> done() const { return {edits.data(), done_count}; }
};

}  // namespace palatrace
