#include "tests/ui/window_driver.hpp"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QSettings>
#include <QTest>
#include <QTimer>

#include "core/base/installation.hpp"
#include "core/case/demo.hpp"
#include "core/io/files.hpp"
#include "ui/viewer/viewer.hpp"

namespace palatrace {

WindowDriver::WindowDriver() {
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder_.path());
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  recovery_folder = path("recovery");
  restart();
  auto watch = std::make_unique<QTimer>();
  // Queued, so that the timer keeps running while an answer waits in a dialog of its own.
  QObject::connect(watch.get(), &QTimer::timeout, watch.get(), [this] { answer_dialog(); }, Qt::QueuedConnection);
  watch->start(20);
  dialog_watch_ = std::move(watch);
}

WindowDriver::~WindowDriver() {
  EXPECT_TRUE(answers_.empty()) << "An expected dialog never opened";
  window.reset();  // It may still be writing into the folder.
}

void WindowDriver::restart() {
  window.reset();
  model = std::make_unique<CaseModel>(shipped_model_folder(), Device::cpu);
  window = std::make_unique<MainWindow>(*model, recovery_folder);
  window->show();
  EXPECT_TRUE(QTest::qWaitForWindowExposed(window.get(), 60'000));
}

void WindowDriver::answer_dialog() {
  auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
  if (!dialog || dialog->property("answered").toBool()) return;
  dialog->setProperty("answered", true);
  if (answers_.empty()) {
    ADD_FAILURE() << "Unexpected dialog: " << dialog->windowTitle().toStdString() << ' '
                  << dialog->property("text").toString().toStdString();
    dialog->reject();
    return;
  }
  const Answer answer = std::move(answers_.front());
  answers_.pop_front();
  answer(*dialog);
}

void WindowDriver::expect_dialog(Answer answer) { answers_.push_back(std::move(answer)); }

void WindowDriver::expect_file_dialog(const QString& name) {
  expect_dialog([file = path(name)](QWidget& dialog) {
    auto* edit = dialog.findChild<QLineEdit*>("fileNameEdit");
    ASSERT_NE(edit, nullptr) << dialog.property("text").toString().toStdString();
    edit->setText(file);
    QMetaObject::invokeMethod(&dialog, "accept");
  });
}

void WindowDriver::settle() {
  do {
    QTest::qWait(30);
  } while (model->jobs().busy());
  QTest::qWait(30);
}

void WindowDriver::write_scans() const {
  const Case generated = demo_case();
  write_file(to_path(path("pre.ply")), generated.pre().scan->source.bytes);
  write_file(to_path(path("post.ply")), generated.post().scan->source.bytes);
}

void WindowDriver::choose_scans(const QString& pre, const QString& post) {
  expect_file_dialog(pre);
  click("pre_zone");
  expect_file_dialog(post);
  click("post_zone");
}

void WindowDriver::open_demo() {
  click("demo_button");
  settle();
  if (!shows("review_page")) throw std::logic_error("The demo did not open");
}

void WindowDriver::click(const char* name) const {
  EXPECT_TRUE(shows(name)) << name;
  QTest::mouseClick(&find<QWidget>(name), Qt::LeftButton);
}

void WindowDriver::trigger(const char* action) const {
  EXPECT_TRUE(find<QAction>(action).isEnabled()) << action;
  find<QAction>(action).trigger();
}

void WindowDriver::type(const char* name, const QString& text) const {
  QTest::keyClick(&find<QWidget>(name), Qt::Key_A, Qt::ControlModifier);
  QTest::keyClicks(&find<QWidget>(name), text);
}

void WindowDriver::choose(const char* combo_box, int index) const {
  auto& box = find<QComboBox>(combo_box);
  box.setCurrentIndex(index);
  Q_EMIT box.activated(index);
}

QString WindowDriver::text_of(const char* label) const { return find<QLabel>(label).text(); }

bool WindowDriver::shows(const char* name) const { return find<QWidget>(name).isVisible(); }

QImage WindowDriver::arch_picture() {
  const auto& viewer = find<Viewer>("viewer");
  do {
    settle();
  } while (viewer.is_drawing());
  return window->grab(viewer.projection().area.toRect().translated(viewer.mapTo(window.get(), QPoint()))).toImage();
}

std::string WindowDriver::pdf_text(const QString& name, int last_page) const {
  QProcess process;
  process.start("pdftotext", {"-layout", "-l", QString::number(last_page), path(name), "-"});
  EXPECT_TRUE(process.waitForFinished(-1)) << "pdftotext, from poppler-utils, is needed";
  return QString::fromUtf8(process.readAllStandardOutput()).simplified().toStdString();
}

}  // namespace palatrace
