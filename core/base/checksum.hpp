#pragma once

#include <cstdint>
#include <string_view>

namespace palatrace {

/// The standard CRC-32. Case files and model versions hold these, so it must not change.
std::uint32_t checksum(std::string_view bytes);

}  // namespace palatrace
