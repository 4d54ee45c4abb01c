#pragma once

#include <QColor>

#include "core/anatomy/arch_measures.hpp"
#include "core/case/case.hpp"
#include "core/mesh/ray_caster.hpp"
#include "ui/presentation/course.hpp"
#include "ui/presentation/display_surface.hpp"

namespace palatrace {

enum class Stage { pre, post };

/// Fixed, so that a colour means the same in every case.
inline constexpr double distance_map_range_mm = 2;
inline constexpr double reference_map_range_mm = 0.5;

/// Blue at -1, near white at 0 and red at 1.
QColor diverging_colour(double share_of_range);

/// One scan in the pre-treatment jaw frame.
struct ScanGeometry {
  Pose jaw_from_scan;
  DisplaySurface surface;
  RayCaster caster;
  /// For each vertex. The pre-treatment scan carries the map of the reference region, the other the distance map.
  std::vector<QRgb> map_colours;
  std::vector<QRgb> scan_colours;  ///< For each vertex. Empty when the file has no colour.
  ArchMeasures measures;
};

/// Everything that is slow to derive for drawing an analysed case.
struct CaseGeometry {
  ScanGeometry pre;
  ScanGeometry post;
  Mesh animation_end;  ///< The pre-treatment surface with its crowns moved as measured, and the gum drawn along.
  Eigen::AlignedBox3d arch_box_mm;  ///< Around the crowns' centres, with room behind and for the vault.
  Course course;

  [[nodiscard]] const ScanGeometry& of(Stage stage) const { return stage == Stage::pre ? pre : post; }
};

std::shared_ptr<const CaseGeometry> case_geometry(const Case& patient_case, const Progress& progress = {});

}  // namespace palatrace
