#include "core/case/review_queue.hpp"

#include <algorithm>
#include <ranges>

#include "core/editing/draft.hpp"

namespace palatrace {

std::vector<Doubt> review_queue(const Case& patient_case, const Comparison* comparison) {
  std::vector<Doubt> queue;
  for (std::size_t scan = 0; scan < patient_case.timepoints.size(); ++scan) {
    const Timepoint& timepoint = patient_case.timepoints[scan];
    if (!timepoint.segmentation) continue;
    const auto& confidence = timepoint.segmentation->confidence;
    const ToothNotes& notes = timepoint.corrections->notes;
    const std::set<Tooth> present = teeth_in(timepoint.segmentation->labels);
    for (const Tooth tooth : all_teeth()) {
      if (notes.checked.contains(tooth) || notes.missing.contains(tooth)) continue;
      const auto second_best = confidence.contains(tooth) ? confidence.at(tooth).second_best : std::nullopt;
      if (confidence.contains(tooth) && confidence.at(tooth).doubtful()) {
        queue.push_back({scan, tooth, Doubt::Cause::number, second_best});
        continue;
      }
      if (!comparison || !comparison->teeth.contains(tooth)) continue;
      const ToothResult& result = comparison->teeth.at(tooth);
      const auto has_slot = [&](const Arch& arch) {
        return std::ranges::contains(std::views::keys(arch.crowns), tooth.slot(), &Tooth::slot);
      };
      // Under an unreliable superimposition every tooth is doubtful, through no fault of its own.
      const bool fits_badly =
          result.motion
              ? result.status == ToothStatus::doubtful && comparison->superimposition.verdict != Verdict::unreliable
              : result.status == ToothStatus::not_matched && has_slot(comparison->post_arch);
      const bool is_compared = scan == patient_case.pre_index || scan == patient_case.post_index;
      if (scan == patient_case.pre_index && fits_badly && present.contains(tooth)) {
        queue.push_back({scan, tooth, Doubt::Cause::fit, second_best, result.reason});
      } else if (is_compared && !result.motion && !std::ranges::contains(present, tooth.slot(), &Tooth::slot)) {
        queue.push_back({scan, tooth, Doubt::Cause::absent});
      }
    }
  }
  return queue;
}

}  // namespace palatrace
