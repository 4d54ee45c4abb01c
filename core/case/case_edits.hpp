#pragma once

#include "core/case/case.hpp"
#include "core/segmentation/segmenter.hpp"

namespace palatrace {

// Edits that involve more than one scan's draft. Each is one step of the history, or throws Error and changes nothing.

/// Replaces an earlier match of the same crowns, or an earlier start of the superimposition. A crown on the second scan
/// takes the number that it has on the first.
void match_by_hand(Case& patient_case, HandMatch match);
void clear_hand_matches(Case& patient_case);

/// Carries a tooth's number, border, mask and frame to every other scan that holds the crown, with those of the teeth
/// that the scan's last edit changed along with it.
void carry_to_other_scans(Case& patient_case, std::size_t scan, Tooth tooth, const Progress& progress = {});

/// Runs the model on a scan again. Whatever the user has edited stays as it is.
void relabel(Case& patient_case, std::size_t scan, const Segmenter& segmenter, const Progress& progress = {});

}  // namespace palatrace
