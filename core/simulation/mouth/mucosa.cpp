#include "core/simulation/mouth/mucosa.hpp"

namespace palatrace {
namespace {

constexpr double papilla_y_mm = -7;

/// The distance from the nearest gum line, rounded off between teeth, and how far out across the arch a point lies.
std::pair<double, double> ridge_coordinates_mm(double x_mm, double y_mm, std::span<const ModelCrown> crowns) {
  std::vector<double> distances_mm;
  for (const ModelCrown& crown : crowns) distances_mm.push_back(crown.outside_margin_mm(x_mm, y_mm));
  const double nearest_mm = std::ranges::min(distances_mm);
  const double rounding_mm = 0.7 + 0.1 * std::max(nearest_mm, 0.0);
  double weights = 0;
  double across_mm = 0;
  for (std::size_t i = 0; i < crowns.size(); ++i) {
    const double weight = std::exp((nearest_mm - distances_mm[i]) / rounding_mm);
    weights += weight;
    across_mm += weight * (Vec3(x_mm, y_mm, 0) - crowns[i].origin_mm()).head<2>().dot(crowns[i].buccal().head<2>());
  }
  return {std::max(0.0, nearest_mm - rounding_mm * std::log(weights)), across_mm / weights};
}

/// Scalloped at the teeth, and level further off.
double margin_level_mm(double x_mm, double y_mm, double from_margins_mm, std::span<const ModelCrown> crowns) {
  const double blur_mm2 = 0.7 + 3 * square(from_margins_mm);
  double weights = 0;
  double level_mm = 0;
  for (const ModelCrown& crown : crowns) {
    if (crown.tooth().position() == 8) continue;  // The tuberosity carries on the second molar's level.
    for (const Vec3& point_mm : crown.margin_mm()) {
      const double spread_mm2 = square(point_mm.x() - x_mm) + square(point_mm.y() - y_mm) + blur_mm2;
      const double weight = 1 / (spread_mm2 * square(spread_mm2));
      weights += weight;
      level_mm += weight * point_mm.z();
    }
  }
  return level_mm / weights;
}

}  // namespace

Mucosa::Mucosa(Random& random)
    : vault_depth_mm_(random.uniform(14.5, 17.5)), undulation_(6, random), stipple_(0.9, random) {
  for (const double side : {-1.0, 1.0}) {
    double y_mm = random.uniform(-12, -10.8);
    for (int row = 0; row < 5; ++row) {
      const double from_mm = random.uniform(0.3, 1.2) + (row == 4 ? random.uniform(0, 3) : 0);
      const double to_mm = 10.5 + 1.2 * row + random.uniform(-0.5, 1.5);
      const auto add = [&](double start_mm, double end_mm, double shift_mm) {
        rugae_.push_back({side * start_mm, side * end_mm, y_mm + shift_mm, random.uniform(0.15, 0.55),
                          random.uniform(-0.05, -0.02), random.uniform(0, 6.3), random.uniform(4.5, 8),
                          random.uniform(0.8, 1.15) - 0.07 * row});
      };
      if (row > 1 && random.chance(0.5)) {
        const double break_mm = random.uniform(5, 8);
        add(from_mm, break_mm + 1, 0);
        add(break_mm - 1, to_mm, random.uniform(-1, 0.5));
      } else {
        add(from_mm, to_mm, 0);
      }
      last_ruga_y_mm_ = std::min(last_ruga_y_mm_, y_mm);
      y_mm -= random.uniform(2.6, 3.4);
    }
  }
}

double Mucosa::Ruga::relief_mm(double x_mm, double at_y_mm) const {
  const double along = (x_mm - from_x_mm) / (to_x_mm - from_x_mm);
  if (along <= 0 || along >= 1) return 0;
  const double out_mm = std::abs(x_mm - from_x_mm);
  const double phase_rad = 2 * std::numbers::pi * out_mm / wavelength_mm + wave_phase_rad;
  const double ahead_mm = at_y_mm - (y_mm + (sweep + curl_per_mm * out_mm) * out_mm + 0.35 * std::sin(phase_rad));
  const double taper =
      smooth_step(along, 0, 0.15) * smooth_step(along, 1, 0.7) * (1 + 0.15 * std::cos(1.7 * phase_rad));
  return height_mm * taper * bump(ahead_mm, ahead_mm > 0 ? 0.95 : 0.6);
}

double Mucosa::palate_relief_mm(double x_mm, double y_mm) const {
  double rugae_mm = 0;
  for (const Ruga& ruga : rugae_) rugae_mm = std::max(rugae_mm, ruga.relief_mm(x_mm, y_mm));
  const double papilla_mm = 1.4 * bump(x_mm, 1.6) * bump(y_mm - papilla_y_mm, 2.8);
  const double raphe_mm =
      0.35 * bump(x_mm, 0.9) * smooth_step(y_mm, papilla_y_mm, papilla_y_mm - 4) * smooth_step(y_mm, -60, -20);
  return rugae_mm + papilla_mm + raphe_mm;
}

Mucosa::Place Mucosa::at(double x_mm, double y_mm, std::span<const ModelCrown> crowns) const {
  const auto [out_mm, across_mm] = ridge_coordinates_mm(x_mm, y_mm, crowns);
  const double outerness = smooth_step(across_mm, -3.5, 3.5);
  const double wall_drop_mm = 0.35 * out_mm + std::lerp(1.1, 0.45, smooth_step(y_mm, -5, -35)) * square(out_mm);
  // The vault falls gently behind the incisors, and steeply beside the molars.
  const double slope_length_mm = std::lerp(10.5, 7.0, smooth_step(y_mm, -12, -32));
  const double vault_drop_mm = vault_depth_mm_ * (1 - std::exp(-std::pow(out_mm / slope_length_mm, 1.5)));
  const Vec3 point_mm(x_mm, y_mm, 0);
  const double texture_mm = (0.25 * undulation_(point_mm) + 0.018 * stipple_(point_mm)) * smooth_step(out_mm, 0, 5);
  const double height_mm = margin_level_mm(x_mm, y_mm, out_mm, crowns) + texture_mm +
                           std::lerp(palate_relief_mm(x_mm, y_mm) - vault_drop_mm, -wall_drop_mm, outerness);
  return {height_mm, out_mm, outerness};
}

bool Mucosa::in_rugae_patch(double y_mm, const Place& place) const {
  return place.outerness < 0.5 && place.from_margins_mm > 2.6 && y_mm < papilla_y_mm - 2.8 &&
         y_mm > last_ruga_y_mm_ - 1.8;
}

bool Mucosa::is_scanned(const Vec3& point_mm, const Place& place) const {
  const double waver_mm = 0.7 * undulation_(point_mm);
  const double back_mm = std::lerp(-45.0, -52.5, smooth_step(std::abs(point_mm.x()), 8, 26));
  return point_mm.y() > back_mm + waver_mm && (place.outerness < 0.02 || point_mm.z() > -11 + waver_mm);
}

}  // namespace palatrace
