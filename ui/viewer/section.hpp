#pragma once

#include "ui/presentation/colours.hpp"
#include "ui/presentation/scene.hpp"

class QPainter;

namespace palatrace {

enum class SectionPlane { sagittal, transverse };

/// Both scans' outlines in one plane of the jaw frame.
class Section {
 public:
  /// `share` moves the plane across the arch, from 0 to 1.
  Section(const CaseGeometry& geometry, SectionPlane plane, double share);

  /// The standard view that looks straight at the plane.
  [[nodiscard]] StandardView view() const;
  /// Shows on a picture of the scans where they are cut.
  void draw_trace(QPainter& painter, const Projection& projection, const Theme& theme) const;
  void draw_outlines(QPainter& painter, const Projection& projection, const Theme& theme) const;

 private:
  int axis_;
  Eigen::AlignedBox3d sheet_mm_;
  std::map<Stage, std::vector<std::array<Vec3, 2>>> outlines_mm_;
};

}  // namespace palatrace
