#include "core/segnet/training/learning_curve.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/io/csv.hpp"

namespace palatrace {

std::string curve_csv(std::span<const CurvePoint> curve) {
  std::vector<CsvRow> rows{{"step", "training_loss", "validation_loss"}};
  for (const auto& [step, training, validation] : curve)
    rows.push_back(
        {std::to_string(step), std::format("{:.5f}", training), validation ? std::format("{:.5f}", *validation) : ""});
  return csv_bytes(rows);
}

std::string curve_svg(std::span<const CurvePoint> curve, int step_count, const std::string& title) {
  constexpr double left = 64;
  constexpr double right = 690;
  constexpr double top = 56;
  constexpr double bottom = 350;
  const auto decades = [](double loss) { return std::log10(std::clamp(loss, 1e-5, 1e3)); };
  double lowest = 0;
  double highest = -5;
  for (const CurvePoint& point : curve) {
    for (const double loss : {point.training_loss, point.validation_loss.value_or(point.training_loss)}) {
      lowest = std::min(lowest, std::floor(decades(loss)));
      highest = std::max(highest, std::floor(decades(loss)) + 1);
    }
  }
  const auto x = [&](double step) { return std::lerp(left, right, step / step_count); };
  const auto y = [&](double loss) { return std::lerp(bottom, top, (decades(loss) - lowest) / (highest - lowest)); };
  const auto text = [](double at_x, double at_y, std::string_view anchor, const auto& words,
                       std::string_view colour = "#445") {
    return std::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)", at_x, at_y, anchor,
                       colour, words);
  };

  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="720" height="400" font-family="sans-serif" font-size="13">)"
      R"(<rect width="720" height="400" fill="white"/>)" +
      text(left, 30, "start", title + ": class loss", "#000") +
      text(x(step_count / 2.0), bottom + 40, "middle", "Step");
  for (int decade = static_cast<int>(lowest); decade <= highest; ++decade) {
    for (const double factor : {1, 2, 5}) {
      const double loss = factor * std::pow(10, decade);
      if (decade == highest && factor > 1) break;
      svg += std::format(R"(<path d="M{} {:.1f}H{}" stroke="#e2e5ea"/>)", left, y(loss), right) +
             text(left - 8, y(loss) + 4, "end", std::format("{:g}", loss));
    }
  }
  for (int fifth = 0; fifth <= 5; ++fifth)
    svg += text(x(fifth / 5.0 * step_count), bottom + 20, "middle", std::lround(fifth / 5.0 * step_count));

  std::string training;
  std::string validation;
  for (const CurvePoint& point : curve) {
    training += std::format("{:.1f},{:.1f} ", x(point.step), y(point.training_loss));
    if (point.validation_loss) validation += std::format("{:.1f},{:.1f} ", x(point.step), y(*point.validation_loss));
  }
  const auto line = [&](const std::string& points, std::string_view name, std::string_view colour, double name_x) {
    if (points.empty()) return std::string();
    return std::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)", points, colour) +
           text(name_x, 30, "end", name, colour);
  };
  return svg + line(training, "Training", "#0072b2", right - 80) + line(validation, "Validation", "#d55e00", right) +
         "</svg>\n";
}

}  // namespace palatrace
