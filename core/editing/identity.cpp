#include "core/editing/identity.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace palatrace {

void renumber_teeth(Draft& draft, const Renumbering& renumbering) {
  renumber(draft.labels(), renumbering);
  ToothNotes& notes = draft.corrections.notes;
  std::map<Tooth, CrownFrame> frames;
  for (const auto& [from, to] : renumbering) {
    const auto placed = notes.frames.crowns.extract(from);
    if (placed && from.side() == to.side())
      frames.emplace(to, placed.mapped());  // Across the midline, mesial turns round.
    for (const Tooth tooth : {from, to}) {
      draft.segmentation.confidence.erase(tooth);
      notes.checked.erase(tooth);
    }
  }
  notes.frames.crowns.merge(frames);
}

void give_number(Draft& draft, Tooth tooth, Tooth number) {
  require_crown(draft.labels(), tooth);
  if (tooth != number) renumber_teeth(draft, {{tooth, number}, {number, tooth}});
}

std::optional<Tooth> next_tooth(Tooth tooth, Along direction) {
  const int position = tooth.position() + (direction == Along::distal ? 1 : -1);
  if (position == 0) return tooth.mirrored();
  if (position > 8) return std::nullopt;
  return Tooth(tooth.side(), position, position > 5 ? Dentition::permanent : tooth.dentition());
}

Renumbering shift_quadrant(Draft& draft, Tooth first, Along direction) {
  require_crown(draft.labels(), first);
  const std::set<Tooth> present = teeth_in(draft.labels());
  Renumbering shift;
  for (const Tooth tooth : present) {
    if (tooth.side() != first.side() || tooth.position() < first.position()) continue;
    const std::optional<Tooth> next = next_tooth(tooth, direction);
    if (!next) throw Error("There is no number behind the third molar. Renumber or delete that crown first.");
    shift.emplace(tooth, *next);
  }
  std::set<Tooth> after;
  for (const Tooth tooth : present) {
    if (!after.insert(shift.contains(tooth) ? shift.at(tooth) : tooth).second)
      throw Error(
          "Two crowns would get the same number. Select the first tooth that is off, or free that number first.");
  }
  renumber_teeth(draft, shift);
  return shift;
}

Tooth switch_dentition(Draft& draft, Tooth tooth) {
  if (tooth.position() > 5) throw Error("A permanent molar has no primary tooth before it. Renumber it instead.");
  const Tooth other(tooth.side(), tooth.position(), tooth.is_primary() ? Dentition::permanent : Dentition::primary);
  give_number(draft, tooth, other);
  return other;
}

void merge_crowns(Draft& draft, Tooth kept, Tooth absorbed) {
  require_crown(draft.labels(), kept);
  for (const Index face : crown_faces(draft.labels(), absorbed)) draft.labels()[face] = label_of(kept);
  draft.segmentation.confidence.erase(kept);
}

void delete_crown(Draft& draft, Tooth tooth) {
  for (const Index face : crown_faces(draft.labels(), tooth)) draft.labels()[face] = Label::gum;
}

void mark_supernumerary(Draft& draft, Tooth tooth) {
  for (const Index face : crown_faces(draft.labels(), tooth)) draft.set_mark(face, Mark::supernumerary, true);
  delete_crown(draft, tooth);
}

void mark_missing(Draft& draft, Tooth tooth) {
  std::ranges::replace(draft.labels(), label_of(tooth), Label::gum);
  draft.corrections.notes.missing.insert(tooth);
}

void confirm_tooth(Draft& draft, Tooth tooth) {
  require_crown(draft.labels(), tooth);
  draft.segmentation.confidence.erase(tooth);
  draft.corrections.notes.checked.insert(tooth);
}

}  // namespace palatrace
