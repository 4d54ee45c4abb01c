#include "ui/presentation/annotations.hpp"

#include <QPainter>

#include "ui/presentation/surface_maps.hpp"

namespace palatrace {
namespace {

QRectF tag_box(const QPointF& centre, const QString& text) {
  const double width = std::max(22.0, QFontMetricsF(text_font(12, QFont::Medium)).horizontalAdvance(text) + 12);
  return {centre - QPointF(width / 2, 10), QSizeF(width, 20)};
}

bool faces_viewer(const Vec3& buccal, const Projection& projection) {
  return projection.toward_viewer().z() > 0.6 || buccal.dot(projection.toward_viewer()) > 0.5;
}

void draw_scale(QPainter& painter, const QRectF& strip, const Scene& scene, const Theme& theme) {
  const double range_mm = scene.mode == ViewMode::distance ? distance_map_range_mm : reference_map_range_mm;
  const QRectF bar(strip.center().x() - 110, strip.top() + 4, 220, 10);
  QLinearGradient gradient(bar.topLeft(), bar.topRight());
  for (const double share : {-1.0, -0.5, 0.0, 0.5, 1.0}) gradient.setColorAt((share + 1) / 2, diverging_colour(share));
  painter.setPen(QPen(theme.border, 1));
  painter.setBrush(gradient);
  painter.drawRect(bar);
  painter.setPen(theme.muted);
  painter.drawText(bar.adjusted(-200, -4, -226, 4), Qt::AlignRight | Qt::AlignVCenter,
                   Words::tr("%1 mm").arg(signed_text(-range_mm)));
  painter.drawText(bar.adjusted(226, -4, 200, 4), Qt::AlignLeft | Qt::AlignVCenter,
                   Words::tr("%1 mm").arg(signed_text(range_mm)));
  painter.drawText(strip.adjusted(0, 19, 0, 0), Qt::AlignHCenter | Qt::AlignTop,
                   scene.mode == ViewMode::distance
                       ? Words::tr("Post lies inside (blue) or outside (red) pre. Grey: no overlap.")
                       : Words::tr("Outlined: the region used. White: the scans agree."));
}

}  // namespace

int arrow_magnification(const Comparison& comparison) {
  double longest_mm = 0;
  for (const auto& [tooth, result] : comparison.teeth) {
    if (!result.motion) continue;
    longest_mm =
        std::max(longest_mm, jaw_components(comparison.pre_arch, tooth, result.motion->after_from_before).distance_mm);
  }
  constexpr double room_mm = 8;  // About one crown.
  for (const int factor : {5, 3, 2}) {
    if (factor * longest_mm <= room_mm) return factor;
  }
  return 1;
}

void draw_arrow(QPainter& painter, const QPointF& from, const QPointF& to, const QColor& colour, double width) {
  const double length = QLineF(from, to).length();
  if (length < 2 * width) return;
  const QPointF along = (to - from) / length * std::min(4 * width, length);
  const QPointF across(-along.y() * 0.5, along.x() * 0.5);
  painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(from, to - along);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawPolygon(QPolygonF{to, to - along + across, to - along - across});
}

void draw_tag(QPainter& painter, const QPointF& centre, const QString& text, const QColor& fill, const QColor& ink,
              const Theme& theme) {
  const QRectF box = tag_box(centre, text);
  painter.setPen(QPen(theme.border, 1));
  painter.setBrush(fill);
  painter.drawRoundedRect(box, 10, 10);
  painter.setFont(text_font(12, QFont::Medium));
  painter.setPen(ink);
  painter.drawText(box, Qt::AlignCenter, text);
}

void draw_side_marks(QPainter& painter, const Mat3& view, const QRectF& area, const Theme& theme) {
  const Vec3 left = view.col(0);
  painter.setFont(text_font(18, QFont::Bold));
  painter.setPen(theme.muted);
  const auto mark = [&](const QPointF& centre, const QString& letter) {
    painter.drawText(QRectF(centre - QPointF(12, 12), QSizeF(24, 24)), Qt::AlignCenter, letter);
  };
  if (std::abs(left.z()) > 0.85) {
    mark(left.z() > 0 ? area.topRight() + QPointF(-20, 16) : area.topLeft() + QPointF(20, 16),
         left.z() > 0 ? Words::tr("L") : Words::tr("R"));
  } else if (std::abs(left.x()) >= std::abs(left.y())) {
    mark(area.topLeft() + QPointF(20, 16), left.x() > 0 ? Words::tr("R") : Words::tr("L"));
    mark(area.topRight() + QPointF(-20, 16), left.x() > 0 ? Words::tr("L") : Words::tr("R"));
  } else {
    mark(area.topLeft() + QPointF(20, 16), left.y() > 0 ? Words::tr("L") : Words::tr("R"));
    mark(area.bottomLeft() + QPointF(20, -16), left.y() > 0 ? Words::tr("R") : Words::tr("L"));
  }
}

std::map<Tooth, QRectF> Annotator::tooth_numbers(std::optional<Stage> stage, std::optional<Tooth> selected) const {
  std::map<Tooth, QRectF> boxes;
  const double from_occlusal = std::abs(projection.toward_viewer().z());
  for (const auto& [tooth, result] : comparison.teeth) {
    const Stage source = stage.value_or(comparison.pre_arch.crowns.contains(tooth) ? Stage::pre : Stage::post);
    const Arch& arch = source == Stage::pre ? comparison.pre_arch : comparison.post_arch;
    if (!arch.crowns.contains(tooth)) continue;
    const Crown& crown = arch.crowns.at(tooth);
    const Pose& jaw_from_scan = geometry.of(source).jaw_from_scan;
    const Vec3 buccal = jaw_from_scan.linear() * crown.arch_axes.buccal;
    if (!faces_viewer(buccal, projection)) continue;
    const Vec3 offset_mm =
        from_occlusal * (typical_size(tooth).buccolingual_mm / 2 + 4.5) * buccal + Vec3(0, 0, (1 - from_occlusal) * 9);
    QPointF centre = projection.project(jaw_from_scan * crown.centre_mm + offset_mm);
    const bool in_doubt = result.status == ToothStatus::doubtful || result.status == ToothStatus::not_matched;
    const QString text = number_text(tooth, options.numbering) + (in_doubt ? " ?" : "");
    for (const auto& [other, box] : boxes) {
      if (box.intersects(tag_box(centre, text))) centre.setY(box.bottom() + 11);
    }
    if (tooth == selected) {
      tag(centre, text, theme.accent, theme.on_accent);
    } else {
      tag(centre, text, in_doubt ? theme.caution_wash : theme.panel,
          in_doubt        ? theme.caution
          : result.motion ? theme.text
                          : theme.faint);
    }
    boxes.emplace(tooth, tag_box(centre, text));
  }
  return boxes;
}

void Annotator::movement_arrows() const {
  const double magnification = arrow_magnification(comparison);
  const Pose& jaw_from_pre = geometry.pre.jaw_from_scan;
  for (const auto& [tooth, result] : comparison.teeth) {
    if (!result.motion) continue;
    const Crown& crown = comparison.pre_arch.crowns.at(tooth);
    if (!faces_viewer(jaw_from_pre.linear() * crown.arch_axes.buccal, projection)) continue;
    const Vec3 start_mm = options.reference_point == ReferencePoint::tip ? crown.tip_mm : crown.centre_mm;
    const Vec3 shift_mm = result.motion->after_from_before * start_mm - start_mm;
    if (shift_mm.norm() <= result.motion->uncertainty_mm) continue;
    const QPointF start = projection.project(jaw_from_pre * start_mm);
    const QColor colour = result.status == ToothStatus::doubtful ? light_theme.caution : light_theme.text;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(start, 2.2, 2.2);
    draw_arrow(painter, start, projection.project(jaw_from_pre * (start_mm + magnification * shift_mm)), colour, 2);
  }
}

void Annotator::tooth_axes(Tooth tooth) const {
  const auto result = comparison.teeth.find(tooth);
  if (result == comparison.teeth.end() || !result->second.motion) return;
  const Crown& crown = comparison.pre_arch.crowns.at(tooth);
  constexpr double length_mm = 5.5;
  const std::array<std::pair<Vec3, QString>, 3> axes{{{crown.crown_axes.mesial, Words::tr("M")},
                                                      {crown.crown_axes.buccal, Words::tr("B")},
                                                      {crown.crown_axes.occlusal, Words::tr("O")}}};
  for (const Stage stage : {Stage::pre, Stage::post}) {
    const Pose jaw_from_crown = stage == Stage::pre
                                    ? geometry.pre.jaw_from_scan
                                    : geometry.pre.jaw_from_scan * result->second.motion->after_from_before;
    const QColor colour = (stage == Stage::pre ? colours::pre_strong : colours::post_strong).darker(135);
    for (const auto& [axis, letter] : axes) {
      const QLineF line(projection.project(jaw_from_crown * crown.centre_mm),
                        projection.project(jaw_from_crown * (crown.centre_mm + length_mm * axis)));
      painter.setPen(QPen(colours::white, 3.5, Qt::SolidLine, Qt::RoundCap));
      painter.drawLine(line);
      painter.setPen(QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap));
      painter.drawLine(line);
      if (stage == Stage::post || line.length() < 24) continue;
      painter.setBrush(colours::white);
      painter.drawEllipse(line.p2(), 7, 7);
      painter.setFont(text_font(10, QFont::Bold));
      painter.drawText(QRectF(line.p2() - QPointF(7, 7), QSizeF(14, 14)), Qt::AlignCenter, letter);
    }
  }
}

void Annotator::measure_lines(Stage stage, ArchMeasure measure) const {
  const ScanGeometry& scan = geometry.of(stage);
  if (!scan.measures.contains(measure)) return;
  const QColor colour = stage == Stage::pre ? colours::pre_strong : colours::post_strong.darker(115);
  painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
  painter.setBrush(colours::white);
  for (const auto& [from_mm, to_mm] : scan.measures.at(measure).lines_mm) {
    const QLineF line(projection.project(scan.jaw_from_scan * from_mm), projection.project(scan.jaw_from_scan * to_mm));
    painter.drawLine(line);
    painter.drawEllipse(line.p1(), 2.5, 2.5);
    painter.drawEllipse(line.p2(), 2.5, 2.5);
  }
}

void draw_legend(QPainter& painter, const QRectF& strip, const Scene& scene, std::optional<int> magnification,
                 const Theme& theme) {
  painter.setFont(text_font(12));
  if (scene.is_mapped()) {
    draw_scale(painter, strip, scene, theme);
    return;
  }
  std::vector<std::pair<QColor, QString>> entries{{colours::pre_crown, Words::tr("Pre")},
                                                  {colours::post_crown, Words::tr("Post")},
                                                  {colours::rugae, Words::tr("Rugae")}};
  if (magnification) {
    entries.emplace_back(QColor(), *magnification == 1 ? Words::tr("Movement, true to size")
                                                       : Words::tr("Movement, drawn ×%1").arg(*magnification));
  }
  const QFontMetricsF metrics(text_font(12));
  constexpr double swatch_width = 20;
  constexpr double gap = 16;
  double width = -gap;
  for (const auto& [colour, name] : entries) width += swatch_width + metrics.horizontalAdvance(name) + gap;
  QPointF at(strip.center().x() - width / 2, strip.center().y());
  for (const auto& [colour, name] : entries) {
    if (colour.isValid()) {
      painter.setPen(Qt::NoPen);
      painter.setBrush(colour);
      painter.drawEllipse(at + QPointF(9, 0), 6, 6);
    } else {
      draw_arrow(painter, at, at + QPointF(16, 0), theme.text, 2);
    }
    painter.setPen(theme.muted);
    painter.drawText(at + QPointF(swatch_width, 4), name);
    at.rx() += swatch_width + metrics.horizontalAdvance(name) + gap;
  }
}

}  // namespace palatrace
