#pragma once

#include "core/io/scan.hpp"

namespace palatrace {

/// The faces of `scan` that a mesh file holds, which was cut out of the scan's file and not moved.
/// Throws ReadError, or UsageError for a piece of something else.
std::vector<Index> read_region(const std::filesystem::path& path, const Scan& scan);

}  // namespace palatrace
