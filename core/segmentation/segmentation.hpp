#pragma once

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// How sure the model is of a tooth's number.
struct NumberConfidence {
  double probability = 1;
  std::optional<Tooth> second_best;

  [[nodiscard]] bool doubtful() const { return probability < 0.9; }
};

struct Segmentation {
  Labels labels;
  /// For the teeth that the model numbered. A tooth with no entry was numbered by the user and is never renumbered.
  std::map<Tooth, NumberConfidence> confidence;
};

}  // namespace palatrace
