#pragma once

#include "core/case/case.hpp"

namespace palatrace {

/// The PDF. Throws Error in a build without Qt.
std::string report_bytes(const Case& patient_case, std::optional<Numbering> numbering);

}  // namespace palatrace
