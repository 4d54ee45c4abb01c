#pragma once

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// Counts of the pixels that show a mesh, by their true and their predicted label. The background is not counted.
class PixelScore {
 public:
  struct OfClass {
    std::size_t pixel_count;  ///< In the true labels.
    double precision;         ///< 0 for a class that was never predicted.
    double iou;
  };

  void add(Label truth, Label found) { ++counts_[{truth, found}]; }

  [[nodiscard]] double accuracy() const;

  /// For each class in the true labels.
  [[nodiscard]] std::map<Label, OfClass> classes() const;

 private:
  std::map<std::pair<Label, Label>, std::size_t> counts_;
};

}  // namespace palatrace
