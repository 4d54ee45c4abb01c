#pragma once

#include "core/anatomy/arch_measures.hpp"
#include "core/case/case.hpp"

namespace palatrace {

/// The surface that is drawn and measured: without the cheek and tongue that a user trimmed away.
Mesh measured_surface(const Timepoint& timepoint);

struct ArchChange {
  std::optional<double> before_mm;
  std::optional<double> after_mm;

  [[nodiscard]] std::optional<double> change_mm() const {
    return before_mm && after_mm ? std::optional(*after_mm - *before_mm) : std::nullopt;
  }
};

/// The measures that at least one scan of an analysed case has.
std::map<ArchMeasure, ArchChange> arch_changes(const Case& patient_case);

}  // namespace palatrace
