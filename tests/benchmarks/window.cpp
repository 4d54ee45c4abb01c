// Opens a saved case in the real window, orbits it, and prints the figures for speed_benchmark:
//   window_benchmark CASE.palatrace

#include <QtTest/qtestmouse.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QSettings>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTimer>
#include <iostream>

#include "core/base/installation.hpp"
#include "ui/main_window.hpp"
#include "ui/qt_application.hpp"
#include "ui/viewer/viewer.hpp"

namespace palatrace {
namespace {

double seconds_of(const QElapsedTimer& clock) { return static_cast<double>(clock.nsecsElapsed()) / 1e9; }

/// The longest time for which the window could not answer the user.
class StallWatch {
 public:
  StallWatch() {
    QObject::connect(&beat_, &QTimer::timeout, [this] {
      longest_seconds_ = std::max(longest_seconds_, seconds_of(since_beat_));
      since_beat_.start();
    });
    since_beat_.start();
    beat_.start(1);
  }
  double take_longest_seconds() { return std::exchange(longest_seconds_, 0); }

 private:
  QTimer beat_;
  QElapsedTimer since_beat_;
  double longest_seconds_ = 0;
};

void wait_until(const std::function<bool()>& is_done) {
  for (const QDeadlineTimer deadline(60'000); !is_done();
       QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents)) {
    if (deadline.hasExpired()) throw Error("The window never got there.");
  }
}

void measure_window(const std::filesystem::path& case_file) {
  QElapsedTimer clock;
  clock.start();
  const QtApplication<QApplication> application;
  const QTemporaryDir folder;
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder.path());
  CaseModel model(shipped_model_folder(), Device::cpu);
  MainWindow window(model, folder.filePath("recovery"));
  window.show();
  auto& viewer = *window.findChild<Viewer*>("viewer");
  const auto& surfaces = dynamic_cast<SurfaceWidget&>(*window.findChild<QWidget*>("surfaces"));
  const QSignalSpy frames(surfaces.findChild<QWidget*>(), SIGNAL(frameSwapped()));
  wait_until([&] { return window.windowHandle()->isExposed(); });
  std::cerr << "empty window  " << seconds_of(clock) << '\n';

  StallWatch stalls;
  clock.start();
  model.open_file(case_file);
  wait_until([&] { return model.has_case() && !frames.isEmpty(); });
  std::cerr << "first picture  " << seconds_of(clock) << '\n';

  int step = 0;
  const auto orbit = [&](int frame_count) {
    for (const int last = step + frame_count; step < last; ++step) {
      const qsizetype before = frames.size();
      QTest::mouseMove(&viewer, QPointF(200 + 60 * std::cos(0.1 * step), 200 + 60 * std::sin(0.1 * step)).toPoint());
      wait_until([&] { return frames.size() > before; });
    }
  };
  // A user looks before turning the arch, and meanwhile its coarse copy is made.
  wait_until([&] { return seconds_of(clock) > 2; });
  std::cerr << "stall in opening  " << stalls.take_longest_seconds() << '\n';
  QTest::mousePress(&viewer, Qt::LeftButton, {}, {200, 200});
  constexpr int frame_count = 60;
  clock.start();
  orbit(frame_count);
  std::cerr << "frames a second  " << frame_count / seconds_of(clock) << '\n';
  std::cerr << "stall in orbit  " << stalls.take_longest_seconds() << '\n';
  QTest::mouseRelease(&viewer, Qt::LeftButton);
  clock.start();
  wait_until([&] { return seconds_of(clock) > 1; });
  std::cerr << "stall at rest  " << stalls.take_longest_seconds() << '\n';
}

}  // namespace

}  // namespace palatrace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  palatrace::measure_window(argv[1]);
}
