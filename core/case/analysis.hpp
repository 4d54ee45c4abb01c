#pragma once

#include "core/case/case.hpp"
#include "core/segmentation/segmenter.hpp"

namespace palatrace {

/// Labels the scans that have no labels yet, at the same time.
void segment_scans(Case& patient_case, const Segmenter& segmenter, const Progress& progress = {});

/// Compares the labelled `pre()` and `post()`, and mends their numbers where the crowns' shapes show them wrong.
void compare_timepoints(Case& patient_case, const Progress& progress = {});

}  // namespace palatrace
