#pragma once

#include <functional>

#include "core/dataset/labelled_files.hpp"
#include "core/evaluation/pixel_score.hpp"
#include "core/evaluation/scan_score.hpp"
#include "core/io/bitmap.hpp"
#include "core/segmentation/segmenter.hpp"

namespace palatrace {

struct EvaluatedScan {
  std::string name;
  std::string refusal;  ///< Why the model refused it, or empty. A refused upper jaw scores 0.
  ScanScore score;
};

struct Evaluation {
  std::vector<EvaluatedScan> uppers;
  int lower_count = 0;
  int refused_lower_count = 0;
  PixelScore pixels;
  std::vector<std::pair<std::string, Bitmap>> worst;  ///< Names and label sheets, the very worst first.
};

struct EvaluationOptions {
  int hard_cases_per_scan = 0;  ///< Unless 0, these are scored in place of the scans themselves.
  std::size_t worst_count = 0;
  std::function<void(const EvaluatedScan&)> on_scan = [](const EvaluatedScan&) {};
};

/// Each scan is given to the model in a random pose. Throws ReadError.
Evaluation evaluate(const Dataset& dataset, const Segmenter& segmenter, const EvaluationOptions& options);

}  // namespace palatrace
