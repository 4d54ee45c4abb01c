#pragma once

#include "ui/viewer/shot.hpp"

class QOffscreenSurface;

namespace palatrace {

Error no_opengl_error();

/// Draws the scans' surfaces with VTK, into an image. It must be made, used and destroyed on one thread.
class SurfaceRenderer {
 public:
  /// Throws Error where there is no OpenGL.
  explicit SurfaceRenderer(QOffscreenSurface& surface);
  ~SurfaceRenderer();

  Rendering draw(const Shot& shot);
  /// Lets go of the last shot's case.
  void clear();

 private:
  struct Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace palatrace
