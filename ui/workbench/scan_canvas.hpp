#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/workbench/crown_handles.hpp"
#include "ui/workbench/face_image.hpp"
#include "ui/workbench/workbench.hpp"

namespace palatrace {

/// One scan in the workbench. It owns its camera, and hands the mouse to the current tool.
class ScanCanvas : public QWidget {
  Q_OBJECT

 public:
  /// The second canvas shows the post-treatment scan beside the first, for the tools that need both.
  enum class Role { first, second };

  ScanCanvas(Workbench& bench, Role role);

  /// In the scan's coordinates.
  [[nodiscard]] Projection projection() const;
  [[nodiscard]] const std::optional<CrownHandles>& handles() const { return handles_; }
  void look_from(StandardView view);
  void frame_place(const Vec3& in_jaw_mm);

 Q_SIGNALS:
  void orbited();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  enum class Gesture { none, undecided, orbit, pan, stroke, outline, handle };

  [[nodiscard]] bool is_in_use() const;
  [[nodiscard]] std::size_t scan() const;
  [[nodiscard]] std::optional<SurfacePoint> point_under(const QPointF& point) const;
  [[nodiscard]] std::vector<Index> faces_in_outline() const;
  void follow_bench();
  void find_handles();
  void move_camera();
  void stroke_to(const QPointF& point, bool removes);
  void paint_overlays(QPainter& painter) const;

  Workbench& bench_;
  Role role_;
  const PreparedScan* framed_scan_ = nullptr;
  std::optional<JawLandmarks> framed_landmarks_;
  Pose jaw_from_scan_ = Pose::Identity();
  Mat3 view_from_jaw_ = Mat3::Identity();
  Vec3 focus_mm_ = Vec3::Zero();  ///< In the jaw's frame, so that it stays when another scan is shown.
  double zoom_ = 1;
  Marks hidden_;
  std::optional<FaceImage> faces_;
  std::optional<FaceImage::Coloured> coloured_;
  QTimer rest_timer_;  ///< Runs while the camera moves, and the picture is coarse.
  std::optional<CrownHandles> handles_;
  std::optional<CrownHandles::Handle> dragged_handle_;
  Gesture gesture_ = Gesture::none;
  QPolygonF path_;
  std::optional<QPointF> pointer_;
};

}  // namespace palatrace
