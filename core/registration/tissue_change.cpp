#include "core/registration/tissue_change.hpp"

#include <functional>

namespace palatrace {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Kind = MixedModel::Mode::Kind;

/// Builds patterns over the readings from functions of their cells.
struct Patterns {
  std::span<const Reading> readings;
  std::span<const Vec3> centres_mm;

  [[nodiscard]] VectorXd each(const auto& value_of) const {
    VectorXd values(std::ssize(readings));
    for (Eigen::Index i = 0; i < values.size(); ++i) values[i] = value_of(readings[i]);
    return values;
  }

  /// Of tissue that moves by `shift_of(cell, offset_mm)` at a small offset from the cell's centre.
  [[nodiscard]] VectorXd moving(const std::function<Vec3(std::size_t, const Vec3&)>& shift_of) const {
    constexpr double step_mm = 0.5;
    return each([&](const Reading& reading) {
      double value = reading.direction.dot(shift_of(reading.cell, Vec3::Zero()));
      for (int axis = 0; axis < 3; ++axis) {
        const Vec3 offset_mm = step_mm * Vec3::Unit(axis);
        value +=
            reading.strain_mm.col(axis).dot(shift_of(reading.cell, offset_mm) - shift_of(reading.cell, -offset_mm)) /
            (2 * step_mm);
      }
      return value;
    });
  }

  /// Of tissue that moves by a function of its place.
  [[nodiscard]] VectorXd displaced(const std::function<Vec3(const Vec3&)>& shift_at) const {
    return moving([&](std::size_t cell, const Vec3& offset_mm) { return shift_at(centres_mm[cell] + offset_mm); });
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
    const double per_mm = 1 / length_mm;
    return pairs(length_mm, [=](const Reading& a, const Reading& b, const Vec3& apart) {
      return (a.direction - per_mm * a.strain_mm * apart).dot(b.direction + per_mm * b.strain_mm * apart) +
             square(per_mm) * a.strain_mm.cwiseProduct(b.strain_mm).sum();
    });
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
         square(0.1), Kind::rare});
  }
  for (const Vec3& axes : {Vec3(1, 1, 1), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
    const auto enlargement = [&](const Vec3& point_mm) -> Vec3 {
      return axes.cwiseProduct(point_mm - pivot_mm) / arm_mm;
    };
    model.modes.push_back({patterns.displaced(enlargement), square(0.05), Kind::rare});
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
  const auto fading = [&](std::size_t cell, const Falloff& falloff, const Vec3& offset_mm = Vec3::Zero()) {
    const double distance_mm = std::abs(influences[cell].distance_mm + influences[cell].away.dot(offset_mm));
    return std::exp(-std::pow(distance_mm / falloff.reach_mm, falloff.power));
  };
  const auto dragged = [&](const Falloff& falloff) {
    return patterns.moving([&](std::size_t cell, const Vec3& offset_mm) -> Vec3 {
      return fading(cell, falloff, offset_mm) * influences[cell].pull_mm;
    });
  };
  const auto unrest = [&](const Falloff& falloff) {
    return patterns.each(
        [&](const Reading& reading) { return fading(reading.cell, falloff) * influences[reading.cell].unrest_mm; });
  };

  for (const Falloff& falloff : {Falloff{3, 2, 0.3}, {5.5, 2, 0.3}, {8, 2, 0.15}, {4, 1, 0.1}}) {
    model.modes.push_back({dragged(falloff), square(falloff.typical_share), Kind::common});
  }
  const MatrixXd drift = patterns.drift(5);
  for (const Falloff& falloff : {Falloff{4, 2, 0.2}, {7.5, 2, 0.1}, {6, 1, 0.02}})
    model.fields.push_back({scaled(drift, unrest(falloff)), square(falloff.typical_share)});
  constexpr Falloff broad{9, 2, 0.05};
  model.fields.push_back({scaled(patterns.drift(12), unrest(broad)), square(broad.typical_share)});
  // What the shapes above miss is still a share of the teeth's movement, and much the same all round the arch.
  const MatrixXd alike = patterns.pairs(20, [&](const Reading& a, const Reading& b, const Vec3&) {
    return std::exp(-square((influences[a.cell].distance_mm - influences[b.cell].distance_mm) / 3) / 2);
  });
  constexpr Falloff following{11, 2, 0.1};
  model.fields.push_back({scaled(alike, dragged(following)), square(following.typical_share)});
  // Where tissue slid far, points pair with the wrong neighbours.
  constexpr Falloff slipping{8, 2, 0.1};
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

void add_local_swellings(MixedModel& model, const Patterns& patterns) {
  constexpr double radius_mm = 3;
  std::vector<Vec3> places_mm;
  for (const Vec3& centre_mm : patterns.centres_mm) {
    if (std::ranges::any_of(places_mm,
                            [&](const Vec3& place_mm) { return (place_mm - centre_mm).norm() < 1.4 * radius_mm; }))
      continue;
    places_mm.push_back(centre_mm);
    model.modes.push_back({patterns.bump(centre_mm, radius_mm), square(0.03), Kind::rare});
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
      const OrientedPoint* nearest = crown.nearest(places_mm[i]);  // The user may have masked the whole crown.
      const Vec3 nearest_mm =
          nearest != nullptr ? nearest->point_mm : pre.arch.jaw_from_scan * pre.arch.crowns.at(tooth).centre_mm;
      const double distance_mm = (nearest_mm - places_mm[i]).norm();
      const double weight = std::exp(-distance_mm / blending_mm);
      const Vec3 pull_mm = motion * nearest_mm - nearest_mm;
      influences[i].distance_mm = std::min(influences[i].distance_mm, distance_mm);
      influences[i].pull_mm += weight * pull_mm;
      influences[i].away += weight * (places_mm[i] - nearest_mm).normalized();
      influences[i].unrest_mm += weight * (match != matches.end() ? pull_mm.norm() : unknown_movement_mm);
      totals[i] += weight;
    }
  }
  for (std::size_t i = 0; i < places_mm.size(); ++i) {
    influences[i].pull_mm /= totals[i];
    influences[i].away /= totals[i];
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
  model.fields.push_back({patterns.swelling(8), square(0.03)});
  model.fields.push_back({patterns.drift(4), square(0.015)});
  model.fields.push_back({patterns.drift(12), square(0.02)});
  add_skeletal_change(model, patterns, pivot_mm);
  add_tooth_effects(model, patterns, influences);
  add_local_swellings(model, patterns);
  return model;
}

MixedModel with_growth(MixedModel model, std::span<const Reading> readings, std::span<const Vec3> centres_mm) {
  const Patterns patterns{readings, centres_mm};
  struct Slope {
    double middle_mm;
    double width_mm;
    double typical_mm;
  };
  for (const Slope& slope : {Slope{-21, 6, 0.45}, {-28, 4, 0.2}, {-14, 4, 0.2}}) {
    const auto descent = [&](const Vec3& point_mm) -> Vec3 {
      return Vec3::UnitZ() / (1 + std::exp((slope.middle_mm - point_mm.y()) / slope.width_mm));
    };
    model.modes.push_back({patterns.displaced(descent), square(slope.typical_mm), Kind::given});
  }
  // An even slope differs from a tilt only where the palate is steep, so it often cannot be ruled out.
  const auto even = [](const Vec3& point_mm) -> Vec3 { return (point_mm.y() + 40) / 32 * Vec3::UnitZ(); };
  model.modes.push_back({patterns.displaced(even), square(0.2), Kind::given});
  return model;
}

}  // namespace palatrace
