#pragma once

#include <span>

#include "core/simulation/mouth/model_crown.hpp"

namespace palatrace {

/// The gum and palate of a generated mouth, as a height over the occlusal plane, in the jaw's frame.
class Mucosa {
 public:
  struct Place {
    double height_mm;
    double from_margins_mm;  ///< Seen from the occlusal side.
    double outerness;        ///< 0 on the palate's side of the teeth, 1 on the cheek's.
  };

  explicit Mucosa(Random& random);

  /// The gum rises to the gum lines of `crowns`.
  [[nodiscard]] Place at(double x_mm, double y_mm, std::span<const ModelCrown> crowns) const;

  [[nodiscard]] bool in_rugae_patch(double y_mm, const Place& place) const;
  /// Whether a scanner would have gone this far.
  [[nodiscard]] bool is_scanned(const Vec3& point_mm, const Place& place) const;

 private:
  struct Ruga {
    double from_x_mm;
    double to_x_mm;
    double y_mm;
    double sweep;  ///< Forward for each millimetre outward.
    double curl_per_mm;
    double wave_phase_rad;
    double wavelength_mm;
    double height_mm;

    [[nodiscard]] double relief_mm(double x_mm, double at_y_mm) const;
  };

  [[nodiscard]] double palate_relief_mm(double x_mm, double y_mm) const;

  double vault_depth_mm_;
  SmoothField undulation_;
  SmoothField stipple_;
  std::vector<Ruga> rugae_;
  double last_ruga_y_mm_ = 0;
};

}  // namespace palatrace
