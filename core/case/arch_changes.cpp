#include "core/case/arch_changes.hpp"

namespace palatrace {

Mesh measured_surface(const Timepoint& timepoint) {
  return without_trimmed(timepoint.scan->surface, timepoint.corrections->marks);
}

std::map<ArchMeasure, ArchChange> arch_changes(const Case& patient_case) {
  std::map<ArchMeasure, ArchChange> changes;
  for (const auto& [measure, before] :
       measure_arch(measured_surface(patient_case.pre()), patient_case.comparison->pre_arch))
    changes[measure].before_mm = before.length_mm;
  for (const auto& [measure, after] :
       measure_arch(measured_surface(patient_case.post()), patient_case.comparison->post_arch))
    changes[measure].after_mm = after.length_mm;
  return changes;
}

}  // namespace palatrace
