#pragma once

#include "core/case/case.hpp"
#include "core/segmentation/segmenter.hpp"

namespace palatrace {

struct ComparisonMemory;

/// A case of these scans in this order, which are read at the same time. Throws ReadError.
Case case_from_files(std::span<const std::filesystem::path> paths);

/// Labels the scans that have no labels yet, at the same time. Their crowns take the numbers that they have in the
/// scans that were labelled before.
void segment_scans(Case& patient_case, const Segmenter& segmenter, const Progress& progress = {});

/// Adds to the models that the case names as having labelled it.
void note_model(Case& patient_case, const std::string& model_version);

/// Gives the crowns that the model numbered on one scan the numbers that they have in each of `others`.
void adopt_numbers(Timepoint& timepoint, std::span<const Timepoint> others);

/// Takes the labels in the files as the user's own, so that nothing is renumbered.
/// Throws ReadError for a file without labels, and UnmeasurableError for a lower jaw's.
void use_file_labels(Case& patient_case);

/// Compares the labelled `pre()` and `post()`, and mends their numbers where the crowns' shapes show them wrong.
/// Numbers stay as they are once the case has been edited or has a third scan, so that a tooth keeps its identity.
/// An approval was of the old numbers, so it lapses. With a `memory`, only what has changed is fitted again.
void compare_timepoints(Case& patient_case, const Progress& progress = {}, ComparisonMemory* memory = nullptr);

/// The user's reference region on the pre-treatment scan.
std::vector<Index> painted_region(const Case& patient_case);

/// Goes back to the palate when the reference is a painted region of which nothing is left.
void drop_empty_reference(Case& patient_case);

}  // namespace palatrace
