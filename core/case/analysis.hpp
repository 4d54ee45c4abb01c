#pragma once

#include "core/case/case.hpp"
#include "core/segmentation/segmenter.hpp"

namespace palatrace {

/// A case of these scans in this order, which are read at the same time. Throws ReadError.
Case case_from_files(std::span<const std::filesystem::path> paths);

/// Labels the scans that have no labels yet, at the same time.
void segment_scans(Case& patient_case, const Segmenter& segmenter, const Progress& progress = {});

/// Takes the labels in the files as the user's own, so that nothing is renumbered.
/// Throws ReadError for a file without labels, and UnmeasurableError for a lower jaw's.
void use_file_labels(Case& patient_case);

/// Compares the labelled `pre()` and `post()`, and mends their numbers where the crowns' shapes show them wrong.
/// An approval was of the old numbers, so it lapses.
void compare_timepoints(Case& patient_case, const Progress& progress = {});

}  // namespace palatrace
