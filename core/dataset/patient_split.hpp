#pragma once

#include <set>

#include "core/dataset/labelled_files.hpp"

namespace palatrace {

enum class Part { training, validation, test };

/// The part that each patient's scans belong to.
using PatientSplit = std::map<std::string, Part>;

struct SplitRule {
  int validation_percent = 10;
  int test_percent = 10;
  /// For cross-validation: of `fold_count` equal groups, the one numbered `fold` (from 1) is the test part.
  int fold = 0;
  int fold_count = 0;
};

/// Deals out the patients that `known` lacks, the same way on every run. Known patients keep their parts.
PatientSplit split_by_patient(const Dataset& dataset, const SplitRule& rule, PatientSplit known = {});

/// Empty for a model that has no split.json. Throws ReadError.
PatientSplit read_split(const std::filesystem::path& model_folder);
void write_split(const std::filesystem::path& model_folder, const PatientSplit& split);

/// The scans of the patients in the given parts. A patient whom the split lacks counts as a test patient.
Dataset in_parts(Dataset dataset, const PatientSplit& split, const std::set<Part>& parts);

}  // namespace palatrace
