#pragma once

#include "core/simulation/smooth_field.hpp"

namespace palatrace {

/// How gum and palate change between two scans. The default changes nothing but the gum right at a moved tooth.
struct TissueChange {
  double drag_reach_mm = 1.5;    ///< How far from a tooth the tissue follows it.
  double gum_swelling_mm = 0;    ///< At the gum line.
  double remodelling_mm = 0;     ///< The deviation of a smooth change of thickness everywhere.
  double local_swelling_mm = 0;  ///< The height of a few lumps on the palate.
  double drift_mm = 0;           ///< The deviation of a smooth slide, which carries the rugae along.
  double roughness_mm = 0;       ///< The deviation of fine change.
  double growth_mm = 0;          ///< How far the front of the palate descends. The back descends less.
  double split_mm = 0;           ///< How far the jaw's halves part, with their teeth.
  double drag_power = 2;         ///< How abruptly the drag ends: 1 is a long tail, and 4 nearly an edge.
};

enum class TissueModel { unchanged, typical, harsh, growth, split };
TissueChange tissue_change(TissueModel model);

/// The same kind of change with each of its sizes drawn anew, so that no two cases follow one rule.
TissueChange varied(TissueChange change, Random& random);

/// One random instance of a TissueChange, in the jaw's frame, without the drag.
class TissueField {
 public:
  TissueField(const TissueChange& change, Random& random);

  [[nodiscard]] Vec3 shift_mm(const Vec3& point_mm, const Vec3& normal, double from_teeth_mm) const;

 private:
  TissueChange change_;
  SmoothField remodelling_;
  SmoothField roughness_;
  std::array<SmoothField, 2> drift_;
  std::array<Eigen::Vector2d, 3> lumps_mm_;
  double lump_reach_mm_;
  double growth_back_mm_;
  double growth_front_mm_;
};

}  // namespace palatrace
