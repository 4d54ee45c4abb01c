#pragma once

#include "core/case/case.hpp"

namespace palatrace {

/// Two generated scans of one mouth, dated but not yet labelled: a crowded, narrow arch is aligned and widened.
Case demo_case();

/// What truly happened in it: each crown's `after_from_before`, in the coordinates of the first scan.
std::map<Tooth, Pose> demo_movements();

}  // namespace palatrace
