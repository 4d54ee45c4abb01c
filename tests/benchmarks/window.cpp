// Works the real window, for speed_benchmark:
//   window_benchmark steps CASE.palatrace                        prints figures for each step of a user's work
//   window_benchmark first-picture CASE.palatrace | PRE POST     ends with the first picture and the table

#include <QtTest/qtestmouse.h>

#include <QAction>
#include <QApplication>

#include <QElapsedTimer>
#include <QSettings>

#include <QTemporaryDir>
#include <QTimer>
#include <iostream>

#include "core/base/installation.hpp"
#include "ui/main_window.hpp"
#include "ui/qt_application.hpp"
#include "ui/viewer/viewer.hpp"
#include "ui/workbench/scan_canvas.hpp"

namespace palatrace {
namespace {

double seconds_of(const QElapsedTimer& clock) { return static_cast<double>(clock.nsecsElapsed()) / 1e9; }

void wait_until(const std::function<bool()>& is_done) {
  for (const QDeadlineTimer deadline(60'000); !is_done();
       QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents)) {
    if (deadline.hasExpired()) throw Error("The window never got there.");
  }
}

void pause(double seconds) {
  QEventLoop loop;
  QTimer::singleShot(qRound(1000 * seconds), &loop, &QEventLoop::quit);
  loop.exec();
}

/// Prints how long a step takes, and the longest time for which it kept the window from answering the user.
void measure(std::string_view name, const std::function<void()>& step) {
  QElapsedTimer since_beat;
  double stall_seconds = 0;
  QTimer beat;
  QObject::connect(&beat, &QTimer::timeout, [&] {
    stall_seconds = std::max(stall_seconds, seconds_of(since_beat));
    since_beat.start();
  });
  beat.start(1);
  since_beat.start();
  const QElapsedTimer clock = since_beat;
  step();
  std::cerr << name << "  " << seconds_of(clock) << '\n';
  pause(0.5);  // What follows a step counts toward its stall.
  std::cerr << name << ", stall  " << stall_seconds << '\n';
}

class Session {
 public:
  explicit Session(const QTemporaryDir& folder) : folder_(folder), window_(model_, folder.filePath("recovery")) {
    QObject::connect(&viewer_, &Viewer::rendered, [this] { ++frame_count_; });
    window_.show();
  }

  void open(std::span<char*> files) {
    until_drawn([&] { files.size() == 1 ? model_.open_file(files[0]) : model_.open_scans(files[0], files[1]); });
    viewer_.repaint();
  }

  void review() {
    pause(1);  // A user looks before turning the arch, and meanwhile its coarse copy is made.
    measure("60 frames of orbit", [&] {
      drag(viewer_, 60, 60, [&](const QPoint& point) { until_drawn([&] { QTest::mouseMove(&viewer_, point); }); });
      QTest::mouseRelease(&viewer_, Qt::LeftButton);
    });
    measure("every view", [&] {
      for (const char* mode : {"side_by_side", "animation", "distance", "reference", "section", "overlay"})
        until_drawn([&] { trigger(mode); });
      until_drawn([&] { model_.select(fdi_tooth(13)); });
    });
    model_.save(to_path(folder_.filePath("copy.palatrace")));
    model_.edit_details([](Case& edited) { edited.notes = "A change."; });
    measure("save", [&] {
      trigger("save");
      wait_until([&] { return !model_.modified(); });
    });
    measure("report preview", [&] {
      bool has_shown = false;
      QTimer closer;
      QObject::connect(&closer, &QTimer::timeout, [&] {
        if (QWidget* preview = QApplication::activeModalWidget()) has_shown = preview->close();
      });
      closer.start(20);
      trigger("report");
      wait_until([&] { return has_shown; });
    });
  }

  void correct() {
    auto& canvas = *window_.findChild<ScanCanvas*>("canvas");
    measure("enter the workbench", [&] {
      trigger("correct");
      wait_until([&] { return model_.correcting(); });
    });
    const auto move_and_paint = [&](const QPoint& point) {
      QTest::mouseMove(&canvas, point);
      canvas.repaint();
    };
    trigger("paint_mask");
    for (const int radius : {20, 60}) {
      drag(canvas, radius, 20, move_and_paint);
      measure(radius == 20 ? "first stroke to numbers" : "stroke to numbers", [&] {
        QTest::mouseRelease(&canvas, Qt::LeftButton);
        if (!model_.numbers_are_coming()) throw Error("The stroke changed nothing.");
        wait_until([&] { return !model_.numbers_are_coming(); });
      });
    }
    trigger("select");
    measure("60 frames of workbench orbit", [&] {
      drag(canvas, 60, 60, [&](const QPoint& point) {
        move_and_paint(point);
        QCoreApplication::processEvents();
      });
      QTest::mouseRelease(&canvas, Qt::LeftButton);
    });
    measure("back to the review", [&] { until_drawn([&] { trigger("finish_correcting"); }); });
  }

 private:
  void trigger(const char* action) const { window_.findChild<QAction*>(action)->trigger(); }

  void until_drawn(const std::function<void()>& change) {
    const int before = frame_count_;
    change();
    wait_until([&] { return frame_count_ > before; });
  }

  /// Leaves the button down.
  static void drag(QWidget& widget, int radius, int step_count, const std::function<void(const QPoint&)>& move_to) {
    const QPoint middle(widget.width() / 3, widget.height() / 2);
    QTest::mousePress(&widget, Qt::LeftButton, {}, middle);
    for (int step = 0; step < step_count; ++step)
      move_to(middle + (radius * QPointF(std::cos(0.1 * step), std::sin(0.1 * step))).toPoint());
  }

  const QTemporaryDir& folder_;
  CaseModel model_{shipped_model_folder(), Device::cpu};
  MainWindow window_;
  Viewer& viewer_ = *window_.findChild<Viewer*>("viewer");
  int frame_count_ = 0;
};

void measure_window(std::span<char*> files, bool only_first_picture) {
  const QtApplication<QApplication> application;
  const QTemporaryDir folder;
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder.path());
  Session session(folder);
  if (only_first_picture) {
    session.open(files);
    QDir(folder.path()).removeRecursively();
    std::_Exit(EXIT_SUCCESS);  // The whole process is being timed.
  }
  pause(0.5);
  measure("open a case", [&] { session.open(files); });
  session.review();
  session.correct();
}

}  // namespace

}  // namespace palatrace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  palatrace::measure_window(std::span(argv, argc).subspan(2), argv[1] == std::string_view("first-picture"));
}
