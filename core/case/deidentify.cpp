#include "core/case/deidentify.hpp"

#include "core/case/dates.hpp"
#include "core/io/mesh_writers.hpp"

namespace palatrace {

// Both copies are built up from what may stay, so that a field added later is left out until someone decides.
Case deidentified(const Case& patient_case) {
  Case copy{.synthetic = patient_case.synthetic,
            .pre_index = patient_case.pre_index,
            .post_index = patient_case.post_index,
            .settings = patient_case.settings,
            .comparison = patient_case.comparison,
            .model_version = patient_case.model_version,
            .reference_point = patient_case.reference_point,
            .hand_matches = patient_case.hand_matches,
            .history = {.withheld = patient_case.history.withheld || patient_case.history.done_count > 0}};
  std::optional<Date> earliest;
  for (const Timepoint& timepoint : patient_case.timepoints) {
    if (timepoint.date && (!earliest || timepoint.date < earliest)) earliest = timepoint.date;
  }
  for (const Timepoint& timepoint : patient_case.timepoints) {
    const Scan& scan = *timepoint.scan;
    const MeshFile file = labelled_surface(scan, {});
    Scan bare{.file_name = "scan-" + std::to_string(copy.timepoints.size() + 1) + ".ply",
              .surface = scan.surface,
              .appearance = file.appearance,
              .synthetic = scan.synthetic,
              .source = {ply_bytes(file), {}}};
    const auto date = days_between(earliest, timepoint.date).transform([](int days) {
      return Date(std::chrono::sys_days(std::chrono::year(2000) / 1 / 1) + std::chrono::days(days));
    });
    copy.timepoints.push_back(
        {std::make_shared<const Scan>(std::move(bare)), date, timepoint.segmentation, timepoint.corrections});
  }
  return copy;
}

}  // namespace palatrace
