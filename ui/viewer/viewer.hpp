#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/model/case_model.hpp"
#include "ui/viewer/render_thread.hpp"

namespace palatrace {

struct Annotator;

/// Owns the camera and takes the mouse. It paints the latest rendering, and over it what is flat as it was in that
/// rendering's shot, so that a number never stands beside another tooth than its own.
class Viewer : public QWidget {
  Q_OBJECT

 public:
  explicit Viewer(CaseModel& model);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Projection projection(int pane = 0) const;
  /// Empty until the open case has been drawn.
  [[nodiscard]] const std::optional<Rendering>& shown() const { return shown_; }
  /// Why nothing can be shown, or empty.
  [[nodiscard]] const QString& failure() const { return failure_; }
  /// Whether a newer rendering is on its way.
  [[nodiscard]] bool is_drawing() const {
    return shot_timer_.isActive() || rest_timer_.isActive() || render_thread_.busy();
  }
  /// Empty until both ends are placed.
  [[nodiscard]] std::optional<double> ruler_length_mm() const;

  /// `slider` is the fade, the time or the section's place, whichever the mode has.
  void set_mode(ViewMode mode, double slider, SectionPlane plane);
  void look_from(StandardView view);
  void set_ruler(bool active);
  void set_labelled(bool labelled);
  void set_scan_colour(bool shown);
  void set_measure(std::optional<ArchMeasure> measure);
  /// Keeps the arch clear of a panel that lies over the top or the right edge.
  void set_covered(const QMargins& edges);

 Q_SIGNALS:
  /// The user turned the arch away from a standard view.
  void orbited();
  void rendered();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  /// In the rendering that is shown.
  [[nodiscard]] bool shows_arrows() const;
  [[nodiscard]] int pane_count() const;
  [[nodiscard]] int pane_at(const QPointF& point) const;
  [[nodiscard]] bool is_section(int pane) const { return section_ && pane == 1; }
  [[nodiscard]] QRect viewport(int pane) const;
  void redraw() { shot_timer_.start(); }
  void follow_camera();
  void request_shot();
  void click(const QPointF& point);
  void paint_pane(const Annotator& annotator, int pane);
  void paint_ruler(const Annotator& annotator) const;

  struct Framing {
    double zoom = 1;
    Vec3 pan_mm = Vec3::Zero();
  };

  CaseModel& model_;
  RenderThread render_thread_;
  QTimer shot_timer_;  ///< Gathers the changes of one turn of the event loop into one shot.
  QTimer rest_timer_;  ///< Runs until the camera has rested for a moment.
  std::optional<Rendering> shown_;
  QString failure_;
  Scene scene_;
  std::shared_ptr<const Section> section_;
  StandardView standard_view_ = StandardView::occlusal;
  Mat3 view_from_jaw_ = Mat3::Identity();
  Framing arch_framing_;
  Framing section_framing_;
  QMargins covered_;
  bool labelled_ = true;
  std::optional<ArchMeasure> measure_;
  std::vector<std::pair<Tooth, QRectF>> number_boxes_;
  bool ruler_active_ = false;
  int ruler_pane_ = 0;
  std::vector<Vec3> ruler_ends_mm_;
  QPointF pressed_at_;
  QPointF dragged_to_;
  bool dragging_ = false;
};

}  // namespace palatrace
