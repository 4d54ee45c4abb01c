#pragma once

#include <string>

#include "core/case/case.hpp"
#include "ui/presentation/report_options.hpp"

namespace palatrace {

/// What the user chose in the window's preferences, or the defaults. Needs no display.
ReportOptions stored_report_options();

/// The bytes of an analysed case's report, at the case's own reference point. Needs no display and no OpenGL.
std::string pdf_report(const Case& patient_case, ReportOptions options = {});

}  // namespace palatrace
