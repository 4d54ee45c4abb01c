#include "ui/viewer/section.hpp"

#include <QPainter>

#include "ui/presentation/wording.hpp"

namespace palatrace {
namespace {

std::vector<std::array<Vec3, 2>> cut(const Mesh& mesh, int axis, double level_mm) {
  std::vector<std::array<Vec3, 2>> segments_mm;
  for (const Face& face : mesh.faces) {
    std::array<Vec3, 2> ends_mm;
    std::size_t found = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vec3& from = mesh.vertices_mm[face[corner]];
      const Vec3& to = mesh.vertices_mm[face[(corner + 1) % 3]];
      if ((from[axis] < level_mm) == (to[axis] < level_mm)) continue;
      ends_mm.at(found++) = from + (level_mm - from[axis]) / (to[axis] - from[axis]) * (to - from);
    }
    if (found == 2) segments_mm.push_back(ends_mm);
  }
  return segments_mm;
}

}  // namespace

Section::Section(const CaseGeometry& geometry, SectionPlane plane, double share)
    : axis_(plane == SectionPlane::sagittal ? 0 : 1) {
  const Vec3 margin_mm = Vec3::Constant(8);
  sheet_mm_ = {geometry.arch_box_mm.min() - margin_mm, geometry.arch_box_mm.max() + margin_mm};
  const double level_mm = std::lerp(sheet_mm_.min()[axis_], sheet_mm_.max()[axis_], share);
  sheet_mm_.min()[axis_] = sheet_mm_.max()[axis_] = level_mm;
  for (const Stage stage : {Stage::pre, Stage::post})
    outlines_mm_[stage] = cut(geometry.of(stage).surface.mesh, axis_, level_mm);
}

StandardView Section::view() const { return axis_ == 0 ? StandardView::right : StandardView::front; }

void Section::draw_trace(QPainter& painter, const Projection& projection, const Theme& theme) const {
  const Vec3& low = sheet_mm_.min();
  const Vec3& high = sheet_mm_.max();
  painter.setPen(QPen(theme.accent, 1.5));
  painter.setBrush(Qt::NoBrush);
  painter.drawPolygon(QPolygonF{projection.project(low), projection.project({low.x(), low.y(), high.z()}),
                                projection.project(high), projection.project({high.x(), high.y(), low.z()})});
}

void Section::draw_outlines(QPainter& painter, const Projection& projection, const Theme& theme) const {
  constexpr double grid_mm = 5;
  const QRectF& area = projection.area;
  const double step = grid_mm * projection.pixels_per_mm;
  const QPointF origin = projection.project(Vec3::Zero()) - area.topLeft();
  painter.setPen(QPen(theme.border, 1));
  for (int line = 0; line <= std::max(area.width(), area.height()) / step + 1; ++line) {
    const QPointF at =
        area.topLeft() + QPointF(std::fmod(origin.x(), step) + line * step, std::fmod(origin.y(), step) + line * step);
    if (area.left() <= at.x() && at.x() <= area.right())
      painter.drawLine(QLineF(at.x(), area.top(), at.x(), area.bottom()));
    if (area.top() <= at.y() && at.y() <= area.bottom())
      painter.drawLine(QLineF(area.left(), at.y(), area.right(), at.y()));
  }
  for (const auto& [stage, segments_mm] : outlines_mm_) {
    QList<QLineF> lines;
    for (const auto& [from, to] : segments_mm) lines.emplace_back(projection.project(from), projection.project(to));
    painter.setPen(
        QPen(stage == Stage::pre ? colours::pre_strong : colours::post_strong, 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(lines);
  }
  painter.setFont(text_font(12));
  painter.setPen(theme.muted);
  painter.drawText(
      area.adjusted(8, 4, -8, -4), Qt::AlignBottom | Qt::AlignRight,
      (axis_ == 0 ? Words::tr("Seen from the right · grid %1 mm") : Words::tr("Seen from the front · grid %1 mm"))
          .arg(grid_mm));
}

}  // namespace palatrace
