#pragma once

#include <QObject>
#include <QOffscreenSurface>
#include <QThreadPool>

#include "ui/viewer/surface_renderer.hpp"

namespace palatrace {

/// Keeps OpenGL off the UI thread, which a large scan or a first frame would hold up.
class RenderThread : public QObject {
  Q_OBJECT

 public:
  RenderThread();
  ~RenderThread() override;

  /// Of the shots that are asked for while one is being drawn, only the last follows it.
  void request(Shot shot);
  /// Drops the shot that is waiting, and the case that was drawn.
  void clear();
  [[nodiscard]] bool busy() const { return busy_; }

 Q_SIGNALS:
  void drawn(const palatrace::Rendering& rendering);
  void failed(const QString& message);

 private:
  /// Runs on the thread.
  void draw(const Shot& shot);

  QOffscreenSurface surface_;
  std::optional<SurfaceRenderer> renderer_;  ///< Belongs to the thread.
  std::optional<Shot> waiting_;
  bool busy_ = false;
  QThreadPool thread_;
};

}  // namespace palatrace
