#include "tests/ui/workbench_driver.hpp"

#include <QAction>
#include <QTest>
#include <QToolButton>

#include "ui/workbench/number_chart.hpp"

namespace palatrace {

void WorkbenchDriver::open(const Case& patient_case) {
  save_case(patient_case, to_path(path("opened.palatrace")));
  model->open_file(to_path(path("opened.palatrace")));
  settle();
}

void WorkbenchDriver::rest() {
  do {
    settle();
  } while (model->numbers_are_coming());
}

void WorkbenchDriver::key(Qt::Key code, Qt::KeyboardModifiers modifiers) {
  ++action_count;
  // A test that runs beside this one can take the focus at any time.
  do {
    window->activateWindow();
  } while (!QTest::qWaitForWindowActive(window.get(), 500));
  QTest::keyClick(window.get(), code, modifiers);
}

void WorkbenchDriver::press(const char* name) {
  QCoreApplication::processEvents();
  for (QAbstractButton* button : window->findChildren<QAbstractButton*>()) {
    const auto* tool = qobject_cast<QToolButton*>(button);
    if (!button->isVisible() ||
        (tool && tool->defaultAction() ? tool->defaultAction()->objectName() : button->objectName()) != name)
      continue;
    drag(*button, {button->rect().center()});
    QCoreApplication::processEvents();
    return;
  }
  ADD_FAILURE() << "The window shows no " << name;
}

void WorkbenchDriver::drag(const QWidget& widget, const QList<QPointF>& path, Qt::KeyboardModifiers modifiers) {
  ++action_count;
  const auto send = [&](QTest::MouseAction action, const QPointF& point) {
    QTest::mouseEvent(action, window->windowHandle(), action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      modifiers, widget.mapTo(window.get(), point).toPoint());
  };
  send(QTest::MousePress, path.front());
  for (const QPointF& point : path.sliced(1)) send(QTest::MouseMove, point);
  send(QTest::MouseRelease, path.back());
}

void WorkbenchDriver::click_number(int fdi) {
  drag(find<QWidget>("number_chart"), {number_place(fdi_tooth(fdi)).center()});
}

void WorkbenchDriver::stroke(const std::vector<Vec3>& path_mm, Qt::KeyboardModifiers modifiers,
                             const char* canvas_name) {
  QCoreApplication::processEvents();
  const auto& target = find<ScanCanvas>(canvas_name);
  QList<QPointF> path;
  for (const Vec3& point_mm : path_mm) path << target.projection().project(point_mm);
  drag(target, path, modifiers);
}

}  // namespace palatrace
