#include "ui/viewer/viewer.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include "ui/presentation/annotations.hpp"

namespace palatrace {

Viewer::Viewer(CaseModel& model, SurfaceWidget& surfaces) : model_(model), surfaces_(surfaces) {
  setObjectName("viewer");
  setAccessibleName(tr("The two scans in 3D"));
  setFocusPolicy(Qt::ClickFocus);
  setMinimumSize(320, 240);
  connect(&model, &CaseModel::analysis_changed, this, [this] {
    surfaces_.set_geometry(model_.geometry());
    section_.reset();
    ruler_ends_mm_.clear();
  });
  connect(&model, &CaseModel::presentation_changed, this, &Viewer::update_scene);
  connect(&model, &CaseModel::selection_changed, this, &Viewer::update_scene);
}

int Viewer::pane_count() const { return scene_.mode == ViewMode::side_by_side || section_ ? 2 : 1; }

bool Viewer::shows_arrows() const {
  return scene_.mode == ViewMode::overlay && labelled_ && !measure_ && !scene_.selected;
}

int Viewer::pane_at(const QPointF& point) const { return point.x() < viewport(0).width() ? 0 : pane_count() - 1; }

QRect Viewer::viewport(int pane) const {
  if (pane_count() == 1) return rect();
  const int split = (width() - covered_.right()) / 2;
  return pane == 0 ? QRect(0, 0, split, height()) : QRect(split, 0, width() - split, height());
}

Projection Viewer::projection(int pane) const {
  const double pane_width = static_cast<double>(width() - covered_.right()) / pane_count();
  const QRectF area(pane * pane_width, covered_.top() + 10, pane_width - 10,
                    height() - legend_height - covered_.top() - 14);
  const Framing& chosen = is_section(pane) ? section_framing_ : arch_framing_;
  // Scaled for the last standard view, so that the arch keeps its size while it is turned.
  Projection result =
      framing(*model_.geometry(), view_from_jaw(is_section(pane) ? section_->view() : standard_view_), area);
  if (is_section(pane)) {
    result.pixels_per_mm *= 1.1;  // No tooth numbers need room here.
  } else {
    result.view_from_jaw = view_from_jaw_;
  }
  result.focus_mm += chosen.pan_mm;
  result.pixels_per_mm *= chosen.zoom;
  return result;
}

std::optional<double> Viewer::ruler_length_mm() const {
  if (ruler_ends_mm_.size() < 2) return std::nullopt;
  return (ruler_ends_mm_[1] - ruler_ends_mm_[0]).norm();
}

void Viewer::set_mode(ViewMode mode, double slider, SectionPlane plane) {
  if (mode != scene_.mode || mode == ViewMode::section) ruler_ends_mm_.clear();
  scene_.mode = mode;
  scene_.blend = slider;
  section_.reset();
  if (mode == ViewMode::section && model_.has_case()) section_.emplace(*model_.geometry(), plane, slider);
  update_scene();
}

void Viewer::look_from(StandardView view) {
  standard_view_ = view;
  view_from_jaw_ = view_from_jaw(view);
  arch_framing_ = section_framing_ = {};
  update_camera();
}

void Viewer::set_ruler(bool active) {
  ruler_active_ = active;
  ruler_ends_mm_.clear();
  setCursor(active ? Qt::CrossCursor : Qt::ArrowCursor);
  update();
}

void Viewer::set_labelled(bool labelled) {
  labelled_ = labelled;
  update();
}

void Viewer::set_scan_colour(bool shown) {
  scene_.scan_colour = shown;
  update_scene();
}

void Viewer::set_measure(std::optional<ArchMeasure> measure) {
  measure_ = measure;
  update();
}

void Viewer::set_covered(const QMargins& edges) {
  covered_ = edges;
  update_camera();
}

void Viewer::update_scene() {
  if (!model_.has_case()) return;
  scene_.selected = model_.selected();
  surfaces_.set_scene(scene_, model_.comparison(), model_.preferences().theme().canvas);
  update_camera();
}

void Viewer::update_camera() {
  if (!model_.has_case()) return;
  std::vector<SurfaceWidget::Pane> panes{{viewport(0), projection(0)}};
  if (pane_count() > 1) panes.push_back({viewport(1), projection(1)});
  surfaces_.set_panes(panes);
  update();
}

void Viewer::resizeEvent(QResizeEvent* /*event*/) {
  surfaces_.resize(size());  // The layout may not have reached it yet.
  update_camera();
}

void Viewer::mousePressEvent(QMouseEvent* event) {
  pressed_at_ = dragged_to_ = event->position();
  dragging_ = false;
}

void Viewer::mouseMoveEvent(QMouseEvent* event) {
  dragging_ = dragging_ || (event->position() - pressed_at_).manhattanLength() > QApplication::startDragDistance();
  if (!dragging_ || !model_.has_case()) return;
  const QPointF from = std::exchange(dragged_to_, event->position());
  const int pane = pane_at(pressed_at_);
  if (event->buttons() == Qt::LeftButton && !(event->modifiers() & Qt::ShiftModifier) && !is_section(pane)) {
    view_from_jaw_ = turned_by_drag(view_from_jaw_, dragged_to_ - from);
    Q_EMIT orbited();
  } else {
    const Projection seen = projection(pane);
    (is_section(pane) ? section_framing_ : arch_framing_).pan_mm += seen.unproject(from) - seen.unproject(dragged_to_);
  }
  surfaces_.camera_is_moving();
  update_camera();
}

void Viewer::mouseReleaseEvent(QMouseEvent* event) {
  if (!dragging_ && event->button() == Qt::LeftButton && model_.has_case()) click(event->position());
}

void Viewer::wheelEvent(QWheelEvent* event) {
  if (!model_.has_case()) return;
  const int pane = pane_at(event->position());
  Framing& chosen = is_section(pane) ? section_framing_ : arch_framing_;
  const Vec3 under_cursor_mm = projection(pane).unproject(event->position());
  chosen.zoom = zoomed_by_wheel(chosen.zoom, event->angleDelta().y());
  chosen.pan_mm += under_cursor_mm - projection(pane).unproject(event->position());
  surfaces_.camera_is_moving();
  update_camera();
}

void Viewer::click(const QPointF& point) {
  const int pane = pane_at(point);
  const std::optional<SurfaceHit> hit = surface_at(*model_.geometry(), scene_, pane, projection(pane), point);
  if (ruler_active_) {
    if (!hit && !is_section(pane)) return;
    if (ruler_ends_mm_.size() == 2 || pane != ruler_pane_) ruler_ends_mm_.clear();
    ruler_pane_ = pane;
    ruler_ends_mm_.push_back(hit ? hit->point_mm : projection(pane).unproject(point));
    update();
    return;
  }
  const auto number =
      std::ranges::find_if(number_boxes_, [&](const auto& entry) { return entry.second.contains(point); });
  model_.select(number != number_boxes_.end() ? number->first : hit ? tooth_of(hit->label) : std::nullopt);
}

void Viewer::paintEvent(QPaintEvent* /*event*/) {
  if (!model_.has_case()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  number_boxes_.clear();
  for (int pane = 0; pane < pane_count(); ++pane) {
    painter.setClipRect(viewport(pane));
    paint_pane(painter, pane);
    if (ruler_active_ && pane == ruler_pane_) paint_ruler(painter);
  }
  painter.setClipping(false);
  const Theme& theme = model_.preferences().theme();
  const QRectF strip(0, height() - legend_height, width() - covered_.right(), legend_height);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.canvas);
  const double inset = scene_.is_mapped() ? 0 : 9;
  painter.setOpacity(0.85);
  painter.drawRoundedRect(
      QRectF(strip.center().x() - 180, strip.top(), 360, legend_height).adjusted(0, inset, 0, -inset), 8, 8);
  painter.setOpacity(1);
  draw_legend(painter, strip, scene_,
              shows_arrows() ? std::optional(arrow_magnification(model_.comparison())) : std::nullopt, theme);
}

void Viewer::paint_pane(QPainter& painter, int pane) {
  const Theme& theme = model_.preferences().theme();
  const Annotator annotator{
      painter, projection(pane), model_.comparison(), *model_.geometry(), model_.preferences().report, theme};
  const QRectF& area = annotator.projection.area;
  if (is_section(pane)) {
    painter.setClipRect(area);
    painter.fillRect(area, theme.panel);
    section_->draw_outlines(painter, annotator.projection, theme);
    if (section_->view() == StandardView::front) annotator.side_marks();
    return;
  }
  annotator.side_marks();
  if (section_) section_->draw_trace(painter, annotator.projection, theme);
  std::optional<Stage> only;
  if (scene_.mode == ViewMode::side_by_side) {
    only = pane == 0 ? Stage::pre : Stage::post;
    annotator.tag({area.center().x(), area.bottom() - 40}, pane == 0 ? tr("Pre-treatment") : tr("Post-treatment"),
                  theme.panel, theme.text);
  } else if (scene_.is_mapped()) {
    only = scene_.mode == ViewMode::reference ? Stage::pre : Stage::post;
  }
  if (labelled_) {
    for (const auto& entry : annotator.tooth_numbers(only, scene_.selected)) number_boxes_.emplace_back(entry);
  }
  if (measure_ && scene_.mode != ViewMode::animation) {
    for (const Stage stage : {Stage::pre, Stage::post}) {
      if (scene_.pane_of(stage) == pane && scene_.opacity(stage) > 0) annotator.measure_lines(stage, *measure_);
    }
  } else if (scene_.mode == ViewMode::overlay) {
    if (shows_arrows()) annotator.movement_arrows();
    if (scene_.selected) annotator.tooth_axes(*scene_.selected);
  }
}

void Viewer::paint_ruler(QPainter& painter) const {
  const Theme& theme = model_.preferences().theme();
  const Annotator annotator{
      painter, projection(ruler_pane_), model_.comparison(), *model_.geometry(), model_.preferences().report, theme};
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
