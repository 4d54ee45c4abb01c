#pragma once

#include "core/anatomy/labels.hpp"
#include "core/io/bitmap.hpp"

namespace palatrace {

/// From left to right: the true labels, those found, and in red where they differ. Above, the biting side; below, the
/// front. The mesh is in its jaw's frame.
Bitmap label_sheet(const LabelledMesh& truth, const Labels& found);

}  // namespace palatrace
