#include "core/registration/tissue_change.hpp"

namespace palatrace {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Builds patterns over the readings from functions of their cells.
struct Patterns {
  std::span<const Reading> readings;
  std::span<const Vec3> centres_mm;

  [[nodiscard]] VectorXd each(const auto& value_of) const {
    VectorXd values(std::ssize(readings));
    for (Eigen::Index i = 0; i < values.size(); ++i) values[i] = value_of(readings[i]);
    return values;
  }

  /// Of tissue that moves by `shift_of(cell)`.
  [[nodiscard]] VectorXd moving(const auto& shift_of) const {
    return each([&](const Reading& reading) { return reading.direction.dot(shift_of(reading.cell)); });
  }

  [[nodiscard]] MatrixXd pairs(double length_mm, const auto& coupling) const {
    const Eigen::Index count = std::ssize(readings);
    MatrixXd matrix(count, count);
    for (Eigen::Index j = 0; j < count; ++j) {
      for (Eigen::Index i = j; i < count; ++i) {
        const Vec3 apart = (centres_mm[readings[i].cell] - centres_mm[readings[j].cell]) / length_mm;
        matrix(i, j) = matrix(j, i) =
            apart.squaredNorm() > 50 ? 0
                                     : std::exp(-apart.squaredNorm() / 2) * coupling(readings[i], readings[j], apart);
      }
    }
    return matrix;
  }

  /// Of tissue that drifts in any direction, alike over `length_mm`.
  [[nodiscard]] MatrixXd drift(double length_mm) const {
    return pairs(length_mm,
                 [](const Reading& a, const Reading& b, const Vec3&) { return a.direction.dot(b.direction); });
  }

  /// Of tissue that swells and shrinks, alike over `length_mm`. The terms in the slope are the kernel's derivatives.
  [[nodiscard]] MatrixXd swelling(double length_mm) const {
    return pairs(length_mm, [=](const Reading& a, const Reading& b, const Vec3& apart) {
      const Vec3 slope_a = a.swelling_slope_mm / length_mm;
      const Vec3 slope_b = b.swelling_slope_mm / length_mm;
      return (a.swelling - slope_a.dot(apart)) * (b.swelling + slope_b.dot(apart)) + slope_a.dot(slope_b);
    });
  }

  /// Of one swelling of unit height.
  [[nodiscard]] VectorXd bump(const Vec3& place_mm, double radius_mm) const {
    return each([&](const Reading& reading) {
      const Vec3 apart = (centres_mm[reading.cell] - place_mm) / radius_mm;
      return std::exp(-apart.squaredNorm() / 2) * (reading.swelling - reading.swelling_slope_mm.dot(apart) / radius_mm);
    });
  }
};

MatrixXd scaled(const MatrixXd& correlation, const VectorXd& amplitudes) {
  return amplitudes.asDiagonal() * correlation * amplitudes.asDiagonal();
}

/// The halves part and turn against each other after rapid expansion; growth enlarges the whole.
void add_skeletal_change(MixedModel& model, const Patterns& patterns, const Vec3& pivot_mm) {
  constexpr double arm_mm = 15;
  const auto half = [&](const Reading& reading) { return patterns.centres_mm[reading.cell].x() < 0 ? -0.5 : 0.5; };
  for (const int freedom : {3, 4, 5, 0, 1, 2}) {
    const double unit = freedom < 3 ? 1 / arm_mm : 1;
    model.modes.push_back(
        {patterns.each([&](const Reading& reading) { return half(reading) * unit * reading.gradient[freedom]; }),
         square(0.1), true});
  }
  const auto from_pivot = [&](std::size_t cell) -> Vec3 { return (patterns.centres_mm[cell] - pivot_mm) / arm_mm; };
  model.modes.push_back({patterns.moving(from_pivot), square(0.05), true});
  for (int axis = 0; axis < 3; ++axis) {
    model.modes.push_back(
        {patterns.moving([&](std::size_t cell) -> Vec3 { return from_pivot(cell)[axis] * Vec3::Unit(axis); }),
         square(0.05), true});
  }
}

/// Mucosa follows the teeth, less with distance. How far and how abruptly it stops is unknown, so several shapes
/// compete.
void add_tooth_effects(MixedModel& model, const Patterns& patterns, std::span<const ToothInfluence> influences) {
  struct Falloff {
    double reach_mm;
    double power;
    double typical_share;  ///< Of the teeth's movement.
  };
  const auto fading = [&](std::size_t cell, const Falloff& falloff) {
    return std::exp(-std::pow(influences[cell].distance_mm / falloff.reach_mm, falloff.power));
  };
  const auto unrest = [&](const Falloff& falloff) {
    return patterns.each(
        [&](const Reading& reading) { return fading(reading.cell, falloff) * influences[reading.cell].unrest_mm; });
  };

  for (const Falloff& falloff : {Falloff{3, 2, 0.3}, {5.5, 2, 0.3}, {8, 2, 0.15}, {4, 1, 0.1}}) {
    model.modes.push_back(
        {patterns.moving([&](std::size_t cell) -> Vec3 { return fading(cell, falloff) * influences[cell].pull_mm; }),
         square(falloff.typical_share), false});
  }
  const MatrixXd drift = patterns.drift(5);
  for (const Falloff& falloff : {Falloff{4, 2, 0.2}, {7.5, 2, 0.1}, {6, 1, 0.02}})
    model.fields.push_back({scaled(drift, unrest(falloff)), square(falloff.typical_share)});
  // What the shapes above miss is still a share of the teeth's movement, and much the same all round the arch.
  const MatrixXd alike = patterns.pairs(20, [&](const Reading& a, const Reading& b, const Vec3&) {
    return std::exp(-square((influences[a.cell].distance_mm - influences[b.cell].distance_mm) / 3) / 2);
  });
  constexpr Falloff following{9, 2, 0.1};
  const VectorXd followed =
      patterns.moving([&](std::size_t cell) -> Vec3 { return fading(cell, following) * influences[cell].pull_mm; });
  model.fields.push_back({scaled(alike, followed), square(following.typical_share)});
  // Where tissue slid far, points pair with the wrong neighbours.
  constexpr Falloff slipping{6, 2, 0.1};
  model.fields.push_back(
      {unrest(slipping).cwiseAbs2().cwiseProduct(patterns.each(std::mem_fn(&Reading::noise_gain))).asDiagonal(),
       square(slipping.typical_share)});

  constexpr Falloff gum{2.5, 1, 0.2};
  const VectorXd near_gum = patterns.each([&](const Reading& reading) { return fading(reading.cell, gum); });
  model.fields.push_back({scaled(patterns.swelling(4), near_gum), square(gum.typical_share)});
  model.fields.push_back({scaled(alike, patterns.each([&](const Reading& reading) {
                            return reading.swelling * fading(reading.cell, {5, 2, 0});
                          })),
                          square(0.2)});
}

/// Growth lowers the rugae, the first most, and leaves the vault behind them.
void add_growth(MixedModel& model, const Patterns& patterns) {
  for (const double middle_mm : {-26, -20, -14}) {
    const auto descent = [&](std::size_t cell) -> Vec3 {
      return Vec3::UnitZ() / (1 + std::exp((middle_mm - patterns.centres_mm[cell].y()) / 4));
    };
    model.modes.push_back({patterns.moving(descent), square(0.1), false});
  }
}

void add_local_swellings(MixedModel& model, const Patterns& patterns) {
  constexpr double radius_mm = 3;
  std::vector<Vec3> places_mm;
  for (const Vec3& centre_mm : patterns.centres_mm) {
    if (std::ranges::any_of(places_mm,
                            [&](const Vec3& place_mm) { return (place_mm - centre_mm).norm() < 1.4 * radius_mm; }))
      continue;
    places_mm.push_back(centre_mm);
    model.modes.push_back({patterns.bump(centre_mm, radius_mm), square(0.03), true});
  }
}

}  // namespace

std::vector<ToothInfluence> tooth_influences(std::span<const Vec3> places_mm, const JawSurfaces& pre,
                                             std::span<const CrownMatch> matches, const Pose& post_from_pre) {
  constexpr double blending_mm = 2;
  constexpr double unknown_movement_mm = 3;  // Around an extraction, say.
  std::vector<ToothInfluence> influences(places_mm.size(), {1e9, Vec3::Zero(), 0});
  std::vector<double> totals(places_mm.size(), 1e-300);
  for (const auto& [tooth, crown] : pre.crowns) {
    const auto match = std::ranges::find(matches, tooth, &CrownMatch::pre);
    const Pose motion =
        match != matches.end() ? post_from_pre.inverse() * match->fit.target_from_source : Pose::Identity();
    for (std::size_t i = 0; i < places_mm.size(); ++i) {
      const Vec3& nearest_mm = crown.nearest(places_mm[i])->point_mm;
      const double distance_mm = (nearest_mm - places_mm[i]).norm();
      const double weight = std::exp(-distance_mm / blending_mm);
      const Vec3 pull_mm = motion * nearest_mm - nearest_mm;
      influences[i].distance_mm = std::min(influences[i].distance_mm, distance_mm);
      influences[i].pull_mm += weight * pull_mm;
      influences[i].unrest_mm += weight * (match != matches.end() ? pull_mm.norm() : unknown_movement_mm);
      totals[i] += weight;
    }
  }
  for (std::size_t i = 0; i < places_mm.size(); ++i) {
    influences[i].pull_mm /= totals[i];
    influences[i].unrest_mm /= totals[i];
  }
  return influences;
}

MixedModel tissue_change_model(std::span<const Reading> readings, std::span<const Vec3> centres_mm,
                               std::span<const ToothInfluence> influences, const Vec3& pivot_mm) {
  const Patterns patterns{readings, centres_mm};
  MixedModel model{patterns.each(std::mem_fn(&Reading::shift_mm))};
  model.gradients.resize(std::ssize(readings), 6);
  for (Eigen::Index i = 0; i < model.gradients.rows(); ++i) model.gradients.row(i) = readings[i].gradient;

  model.fields.push_back({patterns.each(std::mem_fn(&Reading::noise_gain)).asDiagonal(), square(0.015)});
  model.fields.push_back({patterns.swelling(2.5), square(0.015)});
  model.fields.push_back({patterns.swelling(4.5), square(0.03)});
  model.fields.push_back({patterns.drift(4), square(0.015)});
  model.fields.push_back({patterns.drift(12), square(0.02)});
  add_skeletal_change(model, patterns, pivot_mm);
  add_tooth_effects(model, patterns, influences);
  add_growth(model, patterns);
  add_local_swellings(model, patterns);
  return model;
}

}  // namespace palatrace
