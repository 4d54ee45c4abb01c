#pragma once

#include <vector>

#include "core/anatomy/tooth.hpp"
#include "core/simulation/mouth/mean_crowns.hpp"
#include "core/simulation/smooth_field.hpp"

namespace palatrace {

/// One generated tooth: a mean crown with a shape of its own, placed in the jaw's frame.
class ModelCrown {
 public:
  /// `jaw_stretch` scales the mean arch along the jaw's axes. A third molar takes the second's shape.
  ModelCrown(Tooth tooth, const Vec3& jaw_stretch, Random& random);

  void move(const Pose& after_from_before);
  /// Leaves only the healed ridge.
  void remove();

  [[nodiscard]] Tooth tooth() const { return tooth_; }
  [[nodiscard]] bool is_present() const { return is_present_; }
  [[nodiscard]] Vec3 origin_mm() const { return jaw_from_crown_.translation(); }
  [[nodiscard]] Vec3 buccal() const { return jaw_from_crown_.linear().col(1).normalized(); }
  [[nodiscard]] const std::vector<Vec3>& margin_mm() const { return margin_mm_; }

  /// How far a point lies outside the enamel, measured from the origin. No point beyond `reach_mm` is inside.
  [[nodiscard]] double outside_mm(const Vec3& point_mm) const;
  static constexpr double reach_mm = 9;

  /// How far a point lies outside the gum line, as seen from the occlusal side.
  [[nodiscard]] double outside_margin_mm(double x_mm, double y_mm) const;

 private:
  void place(const Eigen::Affine3d& jaw_from_crown);

  Tooth tooth_;
  bool is_present_ = true;
  MeanCrown shape_;
  std::vector<double> radii_mm_;
  Eigen::Affine3d jaw_from_crown_;
  Eigen::Affine3d crown_from_jaw_;
  std::vector<Vec3> margin_mm_;
};

}  // namespace palatrace
