#include "ui/workbench/scan_canvas.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include "ui/presentation/annotations.hpp"
#include "ui/presentation/edit_wording.hpp"

namespace palatrace {

ScanCanvas::ScanCanvas(Workbench& bench, Role role) : bench_(bench), role_(role) {
  setObjectName(role == Role::first ? "canvas" : "second_canvas");
  setAccessibleName(tr("The scan being corrected"));
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumSize(240, 240);
  rest_timer_.setSingleShot(true);
  rest_timer_.setInterval(150);
  connect(&rest_timer_, &QTimer::timeout, this, [this] {
    faces_.reset();
    update();
  });
  connect(&bench.model(), &CaseModel::correcting_changed, this, [this] {
    framed_scan_ = nullptr;
    follow_bench();
  });
  connect(&bench, &Workbench::gesture_dropped, this, [this] { gesture_ = Gesture::none; });
  connect(&bench, &Workbench::changed, this, &ScanCanvas::follow_bench);
  connect(&bench, &Workbench::stroke_changed, this, [this] {
    coloured_.reset();
    update();
  });
}

bool ScanCanvas::is_in_use() const {
  return bench_.model().correcting() && (role_ == Role::first || bench_.uses_both_scans());
}

std::size_t ScanCanvas::scan() const {
  return role_ == Role::first ? bench_.scan() : bench_.model().patient_case().post_index;
}

Projection ScanCanvas::projection() const {
  constexpr double arch_size_mm = 78;
  return {view_from_jaw_ * jaw_from_scan_.linear(), jaw_from_scan_.inverse() * focus_mm_, rect(),
          zoom_ * std::min(width(), height()) / arch_size_mm};
}

void ScanCanvas::look_from(StandardView view) {
  view_from_jaw_ = view_from_jaw(view);
  focus_mm_ = {0, -23, -3};
  zoom_ = 1;
  framed_scan_ = nullptr;
  follow_bench();
}

void ScanCanvas::frame_place(const Vec3& in_jaw_mm) {
  look_from(StandardView::occlusal);
  focus_mm_ = in_jaw_mm;
  zoom_ = 2.5;
}

void ScanCanvas::follow_bench() {
  if (!is_in_use()) return;
  const Corrections& corrections = bench_.shown(scan()).corrections;
  const PreparedScan* prepared = &bench_.model().prepared(scan());
  // The frame does not follow every edit, or the scan would shift under the brush.
  if (prepared != framed_scan_ || corrections.notes.frames.jaw != framed_landmarks_) {
    framed_scan_ = prepared;
    framed_landmarks_ = corrections.notes.frames.jaw;
    jaw_from_scan_ = bench_.jaw_from_scan(scan());
    faces_.reset();
  }
  Marks hidden = bench_.options().layer == Layer::trim ? Marks() : corrections.marks;
  if (hidden.faces_with(Mark::trimmed) != hidden_.faces_with(Mark::trimmed)) faces_.reset();
  hidden_ = std::move(hidden);
  if (gesture_ != Gesture::handle) find_handles();
  setCursor(bench_.tool() == Tool::select || bench_.tool() == Tool::axes ? Qt::ArrowCursor : Qt::CrossCursor);
  coloured_.reset();
  update();
}

void ScanCanvas::find_handles() {
  handles_.reset();
  const std::optional<Tooth> tooth = bench_.tool() == Tool::axes ? bench_.selected_crown() : std::nullopt;
  if (!tooth) return;
  const Draft& draft = bench_.shown(scan());
  const UserFrames& frames = draft.corrections.notes.frames;
  try {
    const Arch arch = describe_arch(framed_scan_->surface().mesh, draft.labels(), frames);
    if (arch.crowns.contains(*tooth))
      handles_.emplace(arch.crowns.at(*tooth),
                       frames.crowns.contains(*tooth) ? frames.crowns.at(*tooth) : CrownFrame{});
  } catch (const UnmeasurableError&) {
    return;  // A crown has no axes until there is an arch.
  }
}

void ScanCanvas::move_camera() {
  faces_.reset();
  rest_timer_.start();
  update();
}

std::optional<SurfacePoint> ScanCanvas::point_under(const QPointF& point) const {
  const Projection seen = projection();
  return framed_scan_->first_seen(seen.unproject(point), -seen.toward_viewer(), hidden_);
}

std::vector<Index> ScanCanvas::faces_in_outline() const {
  constexpr double same_surface_mm = 0.15;
  const Projection seen = projection();
  const QRectF bounds = path_.boundingRect();
  const std::vector<Vec3>& centres_mm = framed_scan_->surface().centres_mm;
  const bool cuts_through = bench_.options().layer == Layer::trim;  // Or the back of a cheek would be left behind.
  std::vector<Index> faces;
  for (Index face = 0; face < centres_mm.size(); ++face) {
    const QPointF place = seen.project(centres_mm[face]);
    if (!bounds.contains(place) || !path_.containsPoint(place, Qt::WindingFill)) continue;
    const auto front =
        cuts_through ? std::nullopt : framed_scan_->first_seen(centres_mm[face], -seen.toward_viewer(), hidden_);
    if (!front || (front->point_mm - centres_mm[face]).norm() < same_surface_mm) faces.push_back(face);
  }
  return faces;
}

void ScanCanvas::stroke_to(const QPointF& point, bool removes) {
  const QLineF step(path_.back(), point);
  const double spacing = std::max(1.0, std::min(0.4, bench_.options().radius_mm / 3) * projection().pixels_per_mm);
  const int count = std::max(1, static_cast<int>(std::ceil(step.length() / spacing)));
  for (int index = 1; index <= count; ++index) {
    if (const auto under = point_under(step.pointAt(static_cast<double>(index) / count)))
      bench_.extend_stroke(under->face, removes);
  }
}

void ScanCanvas::mousePressEvent(QMouseEvent* event) {
  if (!is_in_use() || event->buttons() != event->button()) return;
  const QPointF point = event->position();
  path_ = {point};
  dragged_handle_ = handles_ ? handles_->handle_at(projection(), point) : std::nullopt;
  const bool misses = !point_under(point) && bench_.tool() != Tool::split;
  if (event->button() == Qt::RightButton) {
    gesture_ = Gesture::pan;
  } else if (event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::ControlModifier)) {
    gesture_ = Gesture::orbit;
  } else if (dragged_handle_) {
    gesture_ = Gesture::handle;
  } else if (bench_.tool() == Tool::lasso) {
    gesture_ = Gesture::outline;
  } else if (bench_.takes_strokes() && !misses) {
    gesture_ = Gesture::stroke;
    stroke_to(point, event->modifiers().testFlag(Qt::ShiftModifier));
  } else {
    gesture_ = Gesture::undecided;
  }
}

void ScanCanvas::mouseMoveEvent(QMouseEvent* event) {
  const QPointF point = event->position();
  pointer_ = point;
  update();
  if (!is_in_use() || gesture_ == Gesture::none) return;
  const bool shifted = event->modifiers().testFlag(Qt::ShiftModifier);
  if (gesture_ == Gesture::undecided) {
    if ((point - path_.front()).manhattanLength() <= QApplication::startDragDistance()) return;
    gesture_ = shifted ? Gesture::pan : Gesture::orbit;
  }
  if (gesture_ == Gesture::orbit) {
    view_from_jaw_ = turned_by_drag(view_from_jaw_, point - path_.back());
    Q_EMIT orbited();
  } else if (gesture_ == Gesture::pan) {
    focus_mm_ += jaw_from_scan_.linear() * (projection().unproject(path_.back()) - projection().unproject(point));
  } else if (gesture_ == Gesture::stroke && bench_.takes_strokes()) {
    stroke_to(point, shifted);
  } else if (gesture_ == Gesture::handle) {
    handles_->drag(*dragged_handle_, projection(), point, point_under(point));
  }
  if (gesture_ == Gesture::orbit || gesture_ == Gesture::pan) move_camera();
  path_ << point;
}

void ScanCanvas::mouseReleaseEvent(QMouseEvent* event) {
  if (event->buttons() != Qt::NoButton) return;
  const Gesture gesture = std::exchange(gesture_, Gesture::none);
  if (!is_in_use()) return;
  const bool removes = event->modifiers().testFlag(Qt::ShiftModifier);
  if (gesture == Gesture::undecided) bench_.click(scan(), point_under(event->position()), removes);
  if (gesture == Gesture::stroke) bench_.end_stroke(projection().toward_viewer());
  if (gesture == Gesture::outline && path_.size() > 2) bench_.paint_region(faces_in_outline(), removes);
  if (gesture == Gesture::handle && path_.size() > 1) bench_.place_crown_frame(CrownFrame(handles_->placed()));
  update();
}

void ScanCanvas::wheelEvent(QWheelEvent* event) {
  if (gesture_ != Gesture::none) return;
  const Vec3 under_pointer_mm = projection().unproject(event->position());
  zoom_ = zoomed_by_wheel(zoom_, event->angleDelta().y());
  focus_mm_ += jaw_from_scan_.linear() * (under_pointer_mm - projection().unproject(event->position()));
  move_camera();
}

void ScanCanvas::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  update();
}

void ScanCanvas::resizeEvent(QResizeEvent* /*event*/) { move_camera(); }

void ScanCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const Theme& theme = bench_.model().preferences().theme();
  painter.fillRect(rect(), theme.canvas);
  if (!is_in_use() || !framed_scan_) return;
  if (!faces_) {
    constexpr double coarse_pixel_count = 70'000;
    const double density =
        rest_timer_.isActive() ? std::sqrt(coarse_pixel_count / (width() * height())) : devicePixelRatioF();
    faces_.emplace(*framed_scan_, projection(), size(), density, hidden_);
    coloured_.reset();
    if (rest_timer_.isActive()) rest_timer_.start();
  }
  if (!coloured_) {
    coloured_ = faces_->coloured(framed_scan_->surface(), bench_.shown(scan()),
                                 {bench_.uses_both_scans() ? std::nullopt : bench_.model().selected(),
                                  bench_.options().shows_curvature, theme.canvas});
  }
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.drawImage(rect(), coloured_->image);
  paint_overlays(painter);
}

void ScanCanvas::paint_overlays(QPainter& painter) const {
  const CaseModel& model = bench_.model();
  const Theme& theme = model.preferences().theme();
  const Projection seen = projection();
  draw_side_marks(painter, view_from_jaw_, rect(), theme);
  if (model.patient_case().timepoints.size() > 1)
    draw_tag(painter, {width() / 2.0, 18}, scan_name(model.patient_case(), scan()), theme.panel, theme.text, theme);
  const double radius = bench_.options().radius_mm * seen.pixels_per_mm;
  std::optional<QPointF> last_tag;
  for (const auto& [tooth, place] : coloured_->crown_places) {
    const bool is_in_the_way =
        bench_.tool() != Tool::select && pointer_ && QLineF(place, *pointer_).length() < radius + 30;
    const bool selected = tooth == model.selected() && !bench_.uses_both_scans();
    const bool overlaps =
        last_tag && std::abs(last_tag->x() - place.x()) < 30 && std::abs(last_tag->y() - place.y()) < 20;
    if (is_in_the_way || (selected ? handles_.has_value() : overlaps)) continue;
    last_tag = place;
    draw_tag(painter, place, number_text(tooth, model.preferences().report.numbering),
             selected ? theme.accent : theme.panel, selected ? theme.on_accent : theme.text, theme);
  }
  for (int number = 0; const SurfacePoint& point : bench_.points_on(scan())) {
    const QPointF place = seen.project(point.point_mm);
    draw_tag(painter, place - QPointF(0, 16), QString::number(++number), colours::post_strong, colours::white, theme);
    painter.drawEllipse(place, 3, 3);
  }
  if (handles_) handles_->draw(painter, seen);

  const bool has_tip = bench_.tool() == Tool::brush || bench_.tool() == Tool::eraser || bench_.tool() == Tool::smooth;
  const bool draws_line = gesture_ == Gesture::stroke && bench_.tool() != Tool::brush && bench_.tool() != Tool::eraser;
  painter.setBrush(Qt::NoBrush);
  for (const QPen& pen : {QPen(colours::white, 3.5), QPen(light_theme.text, 1.3)}) {
    painter.setPen(pen);
    if (gesture_ == Gesture::outline) painter.drawPolygon(path_);
    if (draws_line) painter.drawPolyline(path_);
    if (has_tip && pointer_) painter.drawEllipse(*pointer_, radius, radius);
  }
}

}  // namespace palatrace
