#pragma once

#include <string_view>

namespace palatrace {

// VTK's readers allocate whatever a count says, and read past the end of a list of faces whose counts are wrong.
// These look first. All throw ReadError with the cause alone.

void check_vtp_counts(std::string_view bytes);
void check_legacy_vtk_counts(std::string_view bytes);

/// These return the count.
std::size_t at_most(std::size_t count, std::size_t most);
std::size_t checked_count(std::string_view word, std::size_t most);

}  // namespace palatrace
