#pragma once

#include <string_view>

namespace palatrace {

// VTK's readers allocate whatever a count says, and read past the end of a list of faces whose counts are wrong.
// These look first, and throw ReadError with the cause alone.

void check_vtp_counts(std::string_view bytes);
void check_legacy_vtk_counts(std::string_view bytes);

}  // namespace palatrace
