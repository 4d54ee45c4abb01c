#pragma once

#include "core/base/random.hpp"
#include "core/io/scan.hpp"

namespace palatrace {

/// Writes N.png and N-labels.png for each random view of a labelled scan, and cameras.json for them all.
void write_view_pairs(const Scan& scan, const std::filesystem::path& folder, int count, int size_px, Random& random);

}  // namespace palatrace
