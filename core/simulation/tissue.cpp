#include "core/simulation/tissue.hpp"

#include <utility>

namespace palatrace {

TissueChange tissue_change(TissueModel model) {
  TissueChange change{.drag_reach_mm = 5, .gum_swelling_mm = 0.3, .remodelling_mm = 0.04, .roughness_mm = 0.01};
  switch (model) {
    case TissueModel::unchanged:
      return {};
    case TissueModel::typical:
      return change;
    case TissueModel::harsh:
      return {8, 0.6, 0.08, 0.6, 0.1, 0.04};
    case TissueModel::growth:
      change.growth_mm = 0.6;
      return change;
    case TissueModel::split:
      change.split_mm = 3;
      return change;
  }
  std::unreachable();
}

TissueChange varied(TissueChange change, Random& random) {
  for (double* size : {&change.gum_swelling_mm, &change.remodelling_mm, &change.local_swelling_mm, &change.drift_mm,
                       &change.roughness_mm, &change.growth_mm, &change.split_mm})
    *size *= random.uniform(0.6, 1.4);
  change.drag_reach_mm *= random.uniform(0.8, 1.2);
  change.drag_power = random.uniform(1.5, 3.5);
  return change;
}

TissueField::TissueField(const TissueChange& change, Random& random)
    : change_(change),
      remodelling_(7, random),
      roughness_(0.8, random),
      drift_{SmoothField(12, random), SmoothField(12, random)},
      lump_reach_mm_(random.uniform(2, 5)),
      growth_back_mm_(random.uniform(-40, -28)),
      growth_front_mm_(random.uniform(-14, -4)) {
  for (Eigen::Vector2d& lump_mm : lumps_mm_) lump_mm = {random.uniform(-13, 13), random.uniform(-38, -10)};
}

Vec3 TissueField::shift_mm(const Vec3& point_mm, const Vec3& normal, double from_teeth_mm) const {
  double thickening_mm = change_.gum_swelling_mm * bump(from_teeth_mm, 3) +
                         change_.remodelling_mm * remodelling_(point_mm) + change_.roughness_mm * roughness_(point_mm);
  for (const Eigen::Vector2d& lump_mm : lumps_mm_)
    thickening_mm += change_.local_swelling_mm * bump((point_mm.head<2>() - lump_mm).norm(), lump_reach_mm_);
  const Vec3 slide_mm = change_.drift_mm * Vec3(drift_[0](point_mm), drift_[1](point_mm), 0);
  const double descent_mm = change_.growth_mm * smooth_step(point_mm.y(), growth_back_mm_, growth_front_mm_) *
                            smooth_step(from_teeth_mm, 0, 5);
  // The tissue is tied to the teeth, so that the surface does not tear at the gum line.
  return (thickening_mm * normal + slide_mm + descent_mm * Vec3::UnitZ()) * smooth_step(from_teeth_mm, 0.3, 1.5);
}

}  // namespace palatrace
