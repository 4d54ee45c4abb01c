#include "ui/viewer/render_thread.hpp"

#include "ui/presentation/wording.hpp"

namespace palatrace {

RenderThread::RenderThread() {
  QSurfaceFormat format;
  format.setVersion(3, 2);
  format.setProfile(QSurfaceFormat::CoreProfile);
  surface_.setFormat(format);
  surface_.create();
  // An OpenGL context stays with the thread that made it.
  thread_.setMaxThreadCount(1);
  thread_.setExpiryTimeout(-1);
}

RenderThread::~RenderThread() {
  thread_.start([this] { renderer_.reset(); });
  thread_.waitForDone();
}

void RenderThread::request(Shot shot) {
  if (std::exchange(busy_, true)) {
    waiting_ = std::move(shot);
  } else {
    thread_.start([this, next = std::move(shot)] { draw(next); });
  }
}

void RenderThread::clear() {
  waiting_.reset();
  thread_.start([this] {
    if (renderer_) renderer_->clear();
  });
}

void RenderThread::draw(const Shot& shot) {
  std::function<void()> announce;
  try {
    if (!renderer_) renderer_.emplace(surface_);
    announce = [this, rendering = renderer_->draw(shot)] { Q_EMIT drawn(rendering); };
  } catch (const std::exception& error) {
    announce = [this, message = to_qt(error.what())] { Q_EMIT failed(message); };
  }
  QMetaObject::invokeMethod(
      this,
      [this, announce] {
        busy_ = false;
        if (waiting_) request(*std::exchange(waiting_, std::nullopt));
        announce();
      },
      Qt::QueuedConnection);
}

}  // namespace palatrace
