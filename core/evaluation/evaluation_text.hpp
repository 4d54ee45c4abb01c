#pragma once

#include "core/evaluation/evaluation.hpp"

namespace palatrace {

/// One line, with each tooth's intersection over union.
std::string scan_line(const EvaluatedScan& scan);

std::string summary_text(const Evaluation& evaluation);

/// A row for each true tooth of each scan.
std::string teeth_csv(const Evaluation& evaluation);

/// A row for each class on the views.
std::string classes_csv(const PixelScore& pixels);

}  // namespace palatrace
