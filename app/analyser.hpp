#pragma once

#include <atomic>

#include "app/requests.hpp"
#include "core/case/analysis.hpp"

namespace palatrace {

/// Analyses cases as the options ask. The model is loaded when it is first needed, and only once. From then on,
/// several threads may analyse at once.
class Analyser {
 public:
  /// Throws UsageError for a tooth that `numbering` does not have.
  Analyser(const AnalysisOptions& options, Numbering numbering);

  /// These two do nothing where the labels come from the files.
  void start_loading_model();
  void load_model();

  void analyse(Case& patient_case);

  /// Labels the scans, and says once on standard error if that had to leave the GPU.
  void segment(Case& patient_case);

  /// Whether `patient_case` was analysed with these options.
  [[nodiscard]] bool matches(const Case& patient_case) const;

 private:
  AnalysisOptions options_;
  ComparisonSettings settings_;
  std::optional<Segmenter> segmenter_;
  std::atomic_flag has_named_fallback_;
};

/// Tells the user on standard error what was changed in reading the scans.
void print_notices(const Case& patient_case);

}  // namespace palatrace
