#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace palatrace {

/// Cross-entropy of the classes, or of the jaw.
struct CurvePoint {
  int step;
  double training_loss;  ///< The mean since the point before.
  std::optional<double> validation_loss;
};

std::string curve_csv(std::span<const CurvePoint> curve);
std::string curve_svg(std::span<const CurvePoint> curve, int step_count, const std::string& title);

}  // namespace palatrace
