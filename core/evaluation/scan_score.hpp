#pragma once

#include "core/segmentation/segmentation.hpp"

namespace palatrace {

/// A tooth of the true labels. A primary tooth and its successor count as one place in the arch, and a quadrant's only
/// premolar may be called first or second.
struct ToothScore {
  Tooth tooth;
  double iou = 0;
  std::optional<Tooth> found_as;  ///< The number on most of its area.
  double outline_iou = 0;         ///< With the region of that number, right or wrong.
  bool is_rightly_numbered = false;
  bool is_only_premolar = false;
  NumberConfidence confidence;  ///< Of `found_as`.
};

/// Intersections over union are by area.
struct ScanScore {
  std::vector<ToothScore> teeth;
  std::vector<Tooth> invented;  ///< Found, at a place where the true labels have no tooth.
  bool has_found_primary = false;
  std::optional<double> rugae_iou;  ///< Empty where no rugae were labelled.

  /// The mean, in which an invented tooth counts as 0.
  [[nodiscard]] double tooth_iou() const;
};

ScanScore score_scan(const LabelledMesh& truth, const Segmentation& found);

}  // namespace palatrace
