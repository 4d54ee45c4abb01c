#include <algorithm>

#include "ui/workbench/workbench.hpp"

namespace palatrace {

std::vector<Doubt> Workbench::queue() const { return review_queue(model_.patient_case(), model_.numbers()); }

std::optional<Doubt> Workbench::current_doubt() const {
  for (const Doubt& doubt : queue()) {
    if (doubt.scan == scan_ && doubt.tooth == model_.selected()) return doubt;
  }
  return std::nullopt;
}

void Workbench::step_through_queue(int step) {
  std::vector<Doubt> doubts = queue();
  if (doubts.empty()) return;
  if (step < 0) std::ranges::reverse(doubts);
  const std::pair here(scan_, model_.selected());
  const auto next = std::ranges::find_if(doubts, [&](const Doubt& doubt) {
    const std::pair there(doubt.scan, std::optional(doubt.tooth));
    return step < 0 ? there < here : there > here;
  });
  const Doubt& doubt = next == doubts.end() ? doubts.front() : *next;
  tool_ = Tool::select;
  set_scan(doubt.scan);
  model_.select(doubt.tooth);
  frame_tooth(doubt.tooth);
}

void Workbench::frame_tooth(Tooth tooth) {
  // An absent tooth is sought where another scan has it.
  for (std::size_t offset = 0; offset < drafts_.size(); ++offset) {
    const std::size_t holder = (scan_ + offset) % drafts_.size();
    if (!teeth_in(shown(holder).labels()).contains(tooth)) continue;
    Q_EMIT framing_requested(jaw_from_scan(holder) * area_centre_mm(model_.prepared(holder).surface().mesh,
                                                                    crown_faces(shown(holder).labels(), tooth)));
    return;
  }
}

void Workbench::settle_doubt() {
  const std::optional<Doubt> doubt = current_doubt();
  if (doubt) edit_selected(doubt->cause == Doubt::Cause::absent ? EditKind::mark_missing : EditKind::confirm);
  step_through_queue(1);
}

void Workbench::take_alternative() {
  const std::optional<Doubt> doubt = current_doubt();
  if (doubt && doubt->cause == Doubt::Cause::absent) set_tool(Tool::add_crown);
  if (doubt && doubt->second_best) renumber(doubt->tooth, *doubt->second_best);
}

}  // namespace palatrace
