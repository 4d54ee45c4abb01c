#pragma once

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// What a scanner would make of loose, overlapping parts in the jaw's frame: one welded surface of all that can be
/// seen from outside, with edges of about `spacing_mm`.
LabelledMesh rescan(const LabelledMesh& parts, double spacing_mm, const Vec3& grid_shift_mm = Vec3::Zero());

}  // namespace palatrace
