#pragma once

#include "core/case/case.hpp"

namespace palatrace {

/// A copy with no name, ID, note, approval, file name, original file, scanner comment or texture image.
/// It keeps the outcome of manual edits, but not their history.
/// Dates are shifted so that the earliest is 2000-01-01, which keeps the intervals and nothing else.
Case deidentified(const Case& patient_case);

}  // namespace palatrace
