#include <QPainter>

#include "ui/presentation/annotations.hpp"
#include "ui/viewer/viewer.hpp"

namespace palatrace {

bool Viewer::shows_arrows() const {
  const Scene& scene = shown_->shot.scene;
  return scene.mode == ViewMode::overlay && labelled_ && !measure_ && !scene.selected;
}

void Viewer::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = model_.preferences().theme();
  QPainter painter(this);
  painter.fillRect(rect(), theme.canvas);
  number_boxes_.clear();
  if (!shown_ || !model_.has_case()) {
    painter.setPen(theme.muted);
    painter.drawText(rect() - covered_ - QMargins(40, 0, 40, 0), Qt::AlignCenter | Qt::TextWordWrap, failure_);
    return;
  }
  const Shot& shot = shown_->shot;
  painter.drawImage(0, 0, shown_->image);
  painter.setRenderHint(QPainter::Antialiasing);
  for (int pane = 0; pane < std::ssize(shot.panes); ++pane) {
    const Annotator annotator{painter,        shot.panes[pane].projection, *shot.comparison,
                              *shot.geometry, model_.preferences().report, theme};
    painter.setClipRect(shot.panes[pane].viewport);
    paint_pane(annotator, pane);
    if (ruler_active_ && pane == ruler_pane_) paint_ruler(annotator);
  }
  painter.setClipping(false);

  const QRectF strip(0, height() - legend_height, width() - covered_.right(), legend_height);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.canvas);
  const double inset = shot.scene.is_mapped() ? 0 : 9;
  painter.setOpacity(0.85);
  painter.drawRoundedRect(
      QRectF(strip.center().x() - 180, strip.top(), 360, legend_height).adjusted(0, inset, 0, -inset), 8, 8);
  painter.setOpacity(1);
  draw_legend(painter, strip, shot.scene,
              shows_arrows() ? std::optional(arrow_magnification(*shot.comparison)) : std::nullopt, theme);
}

void Viewer::paint_pane(const Annotator& annotator, int pane) {
  QPainter& painter = annotator.painter;
  const Theme& theme = annotator.theme;
  const Scene& scene = shown_->shot.scene;
  const Section* section = shown_->shot.section.get();
  const QRectF& area = annotator.projection.area;
  if (section && pane == 1) {
    painter.setClipRect(area);
    painter.fillRect(area, theme.panel);
    section->draw_outlines(painter, annotator.projection, theme);
    if (section->view() == StandardView::front) annotator.side_marks();
    return;
  }
  annotator.side_marks();
  if (section) section->draw_trace(painter, annotator.projection, theme);
  std::optional<Stage> only = scene.mapped_stage();
  if (scene.mode == ViewMode::side_by_side) {
    only = pane == 0 ? Stage::pre : Stage::post;
    annotator.tag({area.center().x(), area.bottom() - 40}, pane == 0 ? tr("Pre-treatment") : tr("Post-treatment"),
                  theme.panel, theme.text);
  }
  if (labelled_) {
    for (const auto& entry : annotator.tooth_numbers(only, scene.selected)) number_boxes_.emplace_back(entry);
  }
  if (measure_ && scene.mode != ViewMode::animation) {
    for (const Stage stage : {Stage::pre, Stage::post}) {
      if (scene.pane_of(stage) == pane && scene.opacity(stage) > 0) annotator.measure_lines(stage, *measure_);
    }
  } else if (scene.mode == ViewMode::overlay) {
    if (shows_arrows()) annotator.movement_arrows();
    if (scene.selected) annotator.tooth_axes(*scene.selected);
  }
}

void Viewer::paint_ruler(const Annotator& annotator) const {
  QPainter& painter = annotator.painter;
  const Theme& theme = annotator.theme;
  QPolygonF ends;
  for (const Vec3& end_mm : ruler_ends_mm_) ends << annotator.projection.project(end_mm);
  painter.setPen(QPen(theme.accent, 2));
  painter.setBrush(colours::white);
  painter.drawPolyline(ends);
  for (const QPointF& end : ends) painter.drawEllipse(end, 3, 3);
  if (const std::optional<double> length_mm = ruler_length_mm()) {
    annotator.tag((ends[0] + ends[1]) / 2 - QPointF(0, 18), tr("%1 mm").arg(*length_mm, 0, 'f', 1), theme.accent,
                  theme.on_accent);
  } else {
    const QRectF& area = annotator.projection.area;
    annotator.tag({area.center().x(), area.bottom() - 14},
                  ends.isEmpty() ? tr("Click the first point") : tr("Click the second point"), theme.accent,
                  theme.on_accent);
  }
}

}  // namespace palatrace
