#include "ui/viewer/render_thread.hpp"

#include <QOpenGLContext>
#include <iostream>

#include "ui/presentation/wording.hpp"

namespace palatrace {
namespace {

bool has_opengl(const QSurfaceFormat& format) {
  // On X11 with no driver at all, Qt aborts. The remedy can then only be told on the way out.
  const QtMessageHandler usual = qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString&) {
    if (type != QtFatalMsg) return;
    std::cerr << "palatrace: " << no_opengl_error().what() << '\n';
    std::_Exit(EXIT_FAILURE);
  });
  QOpenGLContext trial;
  trial.setFormat(format);
  const bool works = trial.create();
  qInstallMessageHandler(usual);
  return works;
}

}  // namespace

RenderThread::RenderThread() {
  QSurfaceFormat format;
  format.setVersion(3, 2);
  format.setProfile(QSurfaceFormat::CoreProfile);
  surface_.setFormat(format);
  if (has_opengl(format)) surface_.create();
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
