#pragma once

#include <string>

#include "core/movement/components.hpp"

namespace palatrace {

enum class Paper { a4, letter };

struct ReportOptions {
  Numbering numbering = Numbering::fdi;
  ReferencePoint reference_point = ReferencePoint::crown_centre;
  double threshold_mm = 0.5;  ///< Movement from which a value is highlighted.
  double threshold_deg = 2;
  Paper paper = Paper::a4;
  bool deidentified = false;  ///< Leaves out the name, ID, dates, file names and notes.
  std::string clinic_name;
  std::string clinic_logo_path;
};

}  // namespace palatrace
