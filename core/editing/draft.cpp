#include "core/editing/draft.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace palatrace {

void Draft::set_mark(std::size_t face, Mark mark, bool wanted) {
  if (has(face, mark) == wanted) return;
  corrections.marks.bits.resize(labels().size());
  corrections.marks.bits[face] ^= std::to_underlying(mark);
}

void Draft::tidy() {
  const std::set<Tooth> present = teeth_in(labels());
  const auto is_gone = [&](const auto& entry) { return !present.contains(entry.first); };
  ToothNotes& notes = corrections.notes;
  std::erase_if(segmentation.confidence, is_gone);
  std::erase_if(notes.frames.crowns, is_gone);
  std::erase_if(notes.checked, [&](Tooth tooth) { return !present.contains(tooth); });
  std::erase_if(notes.missing, [&](Tooth tooth) { return present.contains(tooth); });
  if (std::ranges::all_of(corrections.marks.bits, std::logical_not{})) corrections.marks = {};
}

std::set<Tooth> teeth_in(const Labels& labels) {
  std::array<bool, 256> is_used{};
  for (const Label label : labels) is_used[std::to_underlying(label)] = true;
  std::set<Tooth> teeth;
  for (const Tooth tooth : all_teeth()) {
    if (is_used[tooth.fdi()]) teeth.insert(tooth);
  }
  return teeth;
}

void require_crown(const Labels& labels, Tooth tooth) {
  if (!std::ranges::contains(labels, label_of(tooth)))
    throw Error("This scan has no crown with that number. Select one of its crowns first.");
}

std::vector<Index> crown_faces(const Labels& labels, Tooth tooth) {
  require_crown(labels, tooth);
  std::vector<Index> faces;
  for (Index face = 0; face < labels.size(); ++face) {
    if (labels[face] == label_of(tooth)) faces.push_back(face);
  }

  return faces;
}

std::optional<Tooth> commonest_tooth(const Labels& labels, std::span<const Index> faces) {
  std::map<Tooth, int> counts;
  for (const Index face : faces) {
    if (const auto tooth = tooth_of(labels[face])) ++counts[*tooth];
  }
  if (counts.empty()) return std::nullopt;
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace palatrace
