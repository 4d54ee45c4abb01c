#pragma once

#include <string_view>

namespace palatrace {

/// VTK's reader allocates whatever a count says, so this looks first. Throws ReadError with the cause alone.
void check_vtp_counts(std::string_view bytes);

}  // namespace palatrace
