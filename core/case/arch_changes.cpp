#include "core/case/arch_changes.hpp"

namespace palatrace {

std::map<ArchMeasure, ArchChange> arch_changes(const Case& patient_case) {
  std::map<ArchMeasure, ArchChange> changes;
  for (const auto& [measure, before] :
       measure_arch(patient_case.pre().scan->surface, patient_case.comparison->pre_arch))
    changes[measure].before_mm = before.length_mm;
  for (const auto& [measure, after] :
       measure_arch(patient_case.post().scan->surface, patient_case.comparison->post_arch))
    changes[measure].after_mm = after.length_mm;
  return changes;
}

}  // namespace palatrace
