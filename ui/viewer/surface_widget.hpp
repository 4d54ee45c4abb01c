#pragma once

#include <QWidget>

#include "ui/presentation/scene.hpp"

namespace palatrace {

/// Draws a scene's surfaces with VTK. It takes no input: the Viewer above it owns the camera.
class SurfaceWidget : public QWidget {
 public:
  struct Pane {
    QRect viewport;
    Projection projection;
  };

  SurfaceWidget();
  ~SurfaceWidget() override;

  /// Null clears the view.
  void set_geometry(const std::shared_ptr<const CaseGeometry>& geometry);
  void set_scene(const Scene& scene, const Comparison& comparison, const QColor& background);
  /// One pane or two.
  void set_panes(const std::vector<Pane>& panes);
  /// Where OpenGL runs in software, draws coarser surfaces until the camera has rested for a moment.
  void camera_is_moving();
  [[nodiscard]] std::size_t drawn_face_count() const;

 private:
  struct Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace palatrace
