#pragma once

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// One generated mouth, made once.
const LabelledMesh& test_mouth();

}  // namespace palatrace
