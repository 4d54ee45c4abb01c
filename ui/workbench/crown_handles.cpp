#include "ui/workbench/crown_handles.hpp"

#include <QPainter>

#include "ui/presentation/annotations.hpp"

namespace palatrace {
namespace {

constexpr double axis_length_mm = 8;
constexpr int handle_count = 6;

bool is_axis(CrownHandles::Handle handle) { return handle <= CrownHandles::Handle::occlusal_axis; }

}  // namespace

Vec3 CrownHandles::place_mm(Handle handle) const {
  if (is_axis(handle)) return crown_.centre_mm + axis_length_mm * axes().col(std::to_underlying(handle));
  if (handle == Handle::tip) return placed_.tip_mm.value_or(crown_.tip_mm);
  return handle == Handle::mesial_contact ? placed_.mesial_contact_mm.value_or(crown_.mesial_contact_mm)
                                          : placed_.distal_contact_mm.value_or(crown_.distal_contact_mm);
}

std::optional<CrownHandles::Handle> CrownHandles::handle_at(const Projection& projection, const QPointF& point) const {
  std::optional<Handle> nearest;
  double least = 12;
  for (int index = 0; index < handle_count; ++index) {
    const double distance = QLineF(point, projection.project(place_mm(static_cast<Handle>(index)))).length();
    if (distance < least) std::tie(least, nearest) = std::pair(distance, static_cast<Handle>(index));
  }
  return nearest;
}

void CrownHandles::drag(Handle handle, const Projection& projection, const QPointF& point,
                        const std::optional<SurfacePoint>& under) {
  if (!is_axis(handle)) {
    if (!under || (under->point_mm - crown_.centre_mm).norm() > 1.5 * axis_length_mm) return;
    (handle == Handle::tip              ? placed_.tip_mm
     : handle == Handle::mesial_contact ? placed_.mesial_contact_mm
                                        : placed_.distal_contact_mm) = under->point_mm;
    return;
  }
  const Vec3 axis = axes().col(std::to_underlying(handle));
  const Vec3 toward = projection.toward_viewer();
  Vec3 wanted = (projection.unproject(point) - crown_.centre_mm) / axis_length_mm;
  wanted -= wanted.dot(toward) * toward;
  // An axis that lies across the view turns in the screen's plane. One that points at the viewer leans.
  const double depth = std::abs(axis.dot(toward)) < 0.6
                           ? axis.dot(toward)
                           : std::copysign(std::sqrt(std::max(0.37, 1 - wanted.squaredNorm())), axis.dot(toward));
  wanted = std::sqrt(1 - square(depth)) * wanted.normalized() + depth * toward;
  placed_.axes = Mat3(Eigen::Quaterniond::FromTwoVectors(axis, wanted) * axes());
}

void CrownHandles::draw(QPainter& painter, const Projection& projection) const {
  const QStringList names{Words::tr("M"),
                          Words::tr("B"),
                          Words::tr("O"),
                          Words::tr("Tip"),
                          Words::tr("Mesial contact"),
                          Words::tr("Distal contact")};
  painter.setFont(text_font(11, QFont::Bold));
  for (int index = 0; index < handle_count; ++index) {
    const QPointF place = projection.project(place_mm(static_cast<Handle>(index)));
    painter.setPen(QPen(light_theme.text, 2, Qt::SolidLine, Qt::RoundCap));
    if (is_axis(static_cast<Handle>(index))) {
      painter.drawLine(projection.project(crown_.centre_mm), place);
      painter.setBrush(colours::white);
      painter.drawEllipse(place, 9, 9);
      painter.drawText(QRectF(place - QPointF(9, 9), QSizeF(18, 18)), Qt::AlignCenter, names[index]);
    } else {
      draw_tag(painter, place + QPointF(0, 20), names[index], light_theme.panel, light_theme.text, light_theme);
      painter.setPen(QPen(colours::white, 2));
      painter.setBrush(colours::post_strong);
      painter.drawEllipse(place, 5.5, 5.5);
    }
  }
}

}  // namespace palatrace
