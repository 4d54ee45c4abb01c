#pragma once

#include "ui/presentation/movement_table.hpp"

namespace palatrace {

/// What a reader must know before trusting the table. Empty when all is well.
QStringList warnings_about(const Case& patient_case, Numbering numbering);

/// What reading the two files found worth telling, such as a change of units.
QStringList scan_notices(const Case& patient_case);

/// Names the teeth whose number the model doubts in every scan that holds them. Empty when there is none.
QStringList numbering_doubts(const Case& patient_case, Numbering numbering);

/// The main findings as plain sentences. Doubtful teeth are named, and their values left out.
QStringList main_findings(const Comparison& comparison, const std::vector<MeasureRow>& measures,
                          const ReportOptions& options);

}  // namespace palatrace
