#pragma once

#include "ui/presentation/case_geometry.hpp"

namespace palatrace {

/// The pre-treatment surface with its crowns moved as measured, and the gum drawn along.
Mesh animation_end(const ScanGeometry& pre, const Comparison& comparison);

}  // namespace palatrace
