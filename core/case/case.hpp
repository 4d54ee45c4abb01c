#pragma once

#include <chrono>
#include <memory>

#include "core/case/history.hpp"
#include "core/io/scan.hpp"
#include "core/movement/components.hpp"

namespace palatrace {

struct Timepoint {
  std::shared_ptr<const Scan> scan;
  std::optional<std::chrono::year_month_day> date;
  std::shared_ptr<const Segmentation> segmentation;  ///< Null until the scan is labelled.
  std::shared_ptr<const Corrections> corrections = std::make_shared<const Corrections>();
};

struct Approval {
  std::string name;
  std::chrono::sys_seconds time;
};

/// One patient's scans and what is known of them. Cheap to copy, so that a job can work on its own copy.
struct Case {
  std::string patient_name;
  std::string patient_id;
  bool synthetic = false;  ///< Generated, not a person. Marked so wherever it is shown.
  std::vector<Timepoint> timepoints;
  std::size_t pre_index = 0;
  std::size_t post_index = 1;
  ComparisonSettings settings;
  std::shared_ptr<const Comparison> comparison;  ///< Of `pre()` with `post()`. Null until analysed, and after an edit.
  std::string model_version;                     ///< Empty when the labels came with the files.
  std::string notes;
  std::optional<Approval> approval;
  ReferencePoint reference_point = ReferencePoint::crown_centre;  ///< Whose translation the window and the PDF give.
  std::vector<HandMatch> hand_matches;
  History history;

  [[nodiscard]] const Timepoint& pre() const { return timepoints.at(pre_index); }
  [[nodiscard]] const Timepoint& post() const { return timepoints.at(post_index); }
};

}  // namespace palatrace
