#pragma once

#include "core/case/case.hpp"

namespace palatrace {

// All of these take an analysed case. Tables give the movement of each crown's centre.

/// Also true of a de-identified copy, which no longer says how.
inline bool is_corrected_by_hand(const Case& patient_case) {
  return patient_case.history.done_count > 0 || patient_case.history.withheld;
}

/// Teeth are always keyed by FDI number.
std::string movement_json(const Case& patient_case);

/// A row for each tooth. A tooth that was not measured has empty cells, never zeros.
std::string movement_csv(const Case& patient_case, Numbering numbering = Numbering::fdi);

/// The parts of `movement_csv`, for a table of several cases.
std::vector<std::vector<std::string>> movement_cells(const Case& patient_case, Numbering numbering);
std::vector<std::string> movement_headings();

/// The table and the verdict, for a terminal.
std::string movement_text(const Case& patient_case, Numbering numbering = Numbering::fdi);

}  // namespace palatrace
