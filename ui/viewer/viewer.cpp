#include "ui/viewer/viewer.hpp"

#include <QApplication>
#include <QMouseEvent>

#include "ui/presentation/annotations.hpp"

namespace palatrace {

Viewer::Viewer(CaseModel& model) : model_(model) {
  setObjectName("viewer");
  setAccessibleName(tr("The two scans in 3D"));
  setFocusPolicy(Qt::ClickFocus);
  setMinimumSize(320, 240);
  setAttribute(Qt::WA_OpaquePaintEvent);
  shot_timer_.setSingleShot(true);
  rest_timer_.setSingleShot(true);
  rest_timer_.setInterval(300);
  connect(&shot_timer_, &QTimer::timeout, this, &Viewer::request_shot);
  connect(&rest_timer_, &QTimer::timeout, this, &Viewer::redraw);
  connect(&model, &CaseModel::analysis_changed, this, [this] {
    if (!shown_ || shown_->shot.geometry != model_.geometry()) {
      shown_.reset();
      render_thread_.clear();
    }
    section_.reset();
    ruler_ends_mm_.clear();
    update();
  });
  connect(&model, &CaseModel::presentation_changed, this, &Viewer::redraw);
  connect(&model, &CaseModel::selection_changed, this, [this] {
    scene_.selected = model_.selected();
    redraw();
  });
  connect(&render_thread_, &RenderThread::drawn, this, [this](const Rendering& rendering) {
    if (rendering.shot.geometry != model_.geometry()) return;
    shown_ = rendering;
    failure_.clear();
    update();
    Q_EMIT rendered();
  });
  connect(&render_thread_, &RenderThread::failed, this, [this](const QString& message) {
    shown_.reset();
    failure_ = message;
    update();
  });
}

int Viewer::pane_count() const { return scene_.mode == ViewMode::side_by_side || section_ ? 2 : 1; }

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
  if (mode != scene_.mode || mode == ViewMode::section) {
    ruler_ends_mm_.clear();
    ruler_pane_ = 0;
  }
  scene_.mode = mode;
  scene_.blend = slider;
  section_.reset();
  if (mode == ViewMode::section && model_.has_case())
    section_ = std::make_shared<const Section>(*model_.geometry(), plane, slider);
  redraw();
}

void Viewer::look_from(StandardView view) {
  standard_view_ = view;
  view_from_jaw_ = view_from_jaw(view);
  arch_framing_ = section_framing_ = {};
  redraw();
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
  redraw();
}

void Viewer::set_measure(std::optional<ArchMeasure> measure) {
  measure_ = measure;
  update();
}

void Viewer::set_covered(const QMargins& edges) {
  covered_ = edges;
  redraw();
}

void Viewer::follow_camera() {
  rest_timer_.start();
  redraw();
}

void Viewer::request_shot() {
  if (!model_.has_case() || !isVisible()) return;
  std::vector<Pane> panes{{viewport(0), projection(0)}};
  if (pane_count() > 1) panes.push_back({viewport(1), projection(1)});
  render_thread_.request({model_.geometry(), model_.patient_case().comparison, scene_, section_, std::move(panes),
                          devicePixelRatioF(), model_.preferences().theme().canvas, rest_timer_.isActive()});
}

bool Viewer::event(QEvent* event) {
  if (std::ranges::contains(std::array{QEvent::Show, QEvent::Resize, QEvent::DevicePixelRatioChange}, event->type()))
    redraw();
  return QWidget::event(event);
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
  follow_camera();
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
  follow_camera();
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

}  // namespace palatrace
