#pragma once

#include "ui/model/case_model.hpp"
#include "ui/viewer/section.hpp"
#include "ui/viewer/surface_widget.hpp"

namespace palatrace {

/// A clear sheet over the surfaces. It owns the camera, takes the mouse, and draws what is flat.
class Viewer : public QWidget {
  Q_OBJECT

 public:
  Viewer(CaseModel& model, SurfaceWidget& surfaces);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Projection projection(int pane = 0) const;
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

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  [[nodiscard]] bool shows_arrows() const;
  [[nodiscard]] int pane_count() const;
  [[nodiscard]] int pane_at(const QPointF& point) const;
  [[nodiscard]] bool is_section(int pane) const { return section_ && pane == 1; }
  [[nodiscard]] QRect viewport(int pane) const;
  void update_scene();
  void update_camera();
  void click(const QPointF& point);
  void paint_pane(QPainter& painter, int pane);
  void paint_ruler(QPainter& painter) const;

  struct Framing {
    double zoom = 1;
    Vec3 pan_mm = Vec3::Zero();
  };

  CaseModel& model_;
  SurfaceWidget& surfaces_;
  Scene scene_;
  std::optional<Section> section_;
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
