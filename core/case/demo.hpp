#pragma once

#include "core/case/case.hpp"

namespace palatrace {

/// Two generated scans of one mouth, dated but not yet labelled.
Case demo_case();

}  // namespace palatrace
