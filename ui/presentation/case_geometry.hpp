#pragma once

#include <QColor>

#include "core/anatomy/arch_measures.hpp"
#include "core/case/case.hpp"
#include "core/mesh/ray_caster.hpp"
#include "ui/presentation/course.hpp"
#include "ui/presentation/display_surface.hpp"

namespace palatrace {

enum class Stage { pre, post };

/// One scan in the pre-treatment jaw frame.
struct ScanGeometry {
  Pose jaw_from_scan;
  DisplaySurface surface;
  RayCaster caster;
  std::vector<QRgb> scan_colours;  ///< For each vertex. Empty when the file has no colour.
  ArchMeasures measures;
};

/// What is slow to derive for every view of an analysed case.
struct CaseGeometry {
  ScanGeometry pre;
  ScanGeometry post;
  std::vector<double> region_shares;  ///< For each vertex of the pre-treatment scan, how far it is in the reference.
  Eigen::AlignedBox3d arch_box_mm;    ///< Around the crowns' centres, with room behind and for the vault.
  Course course;

  [[nodiscard]] const ScanGeometry& of(Stage stage) const { return stage == Stage::pre ? pre : post; }
};

std::shared_ptr<const CaseGeometry> case_geometry(const Case& patient_case, const Progress& progress = {});

}  // namespace palatrace
