#include "ui/application.hpp"

#include <QApplication>

#include "ui/main_window.hpp"
#include "ui/qt_application.hpp"

namespace palatrace {
namespace {

void require_display() {
#ifdef Q_OS_LINUX
  for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
    if (!qEnvironmentVariableIsEmpty(variable)) return;
  }
  throw Error("The window needs a display, and there is none. Without one, use: palatrace compare PRE POST");
#endif
}

}  // namespace

int run_window(const WindowStart& start) {
  require_display();
  const QtApplication<QApplication> application;
  CaseModel model(start.model_folder, start.device);
  MainWindow window(model, default_recovery_folder());
  window.show();
  if (window.offer_recovery()) return QApplication::exec();
  if (start.demo) {
    model.open_demo();
  } else if (start.files.size() == 2) {
    model.open_scans(start.files[0], start.files[1]);
  } else if (start.files.size() == 1 &&
             std::ranges::contains(scan_extensions(), to_text(start.files[0].extension()).toLower().toStdString())) {
    window.label_scan(to_text(start.files[0]));
  } else if (start.files.size() == 1) {
    model.open_file(start.files[0]);
  }
  return QApplication::exec();
}

}  // namespace palatrace
