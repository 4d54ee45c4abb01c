#pragma once

#include <gmock/gmock.h>

#include <QApplication>
#include <QTemporaryDir>

#include "ui/main_window.hpp"
#include "ui/qt_application.hpp"

/// Lets GoogleTest show Qt's strings.
inline void PrintTo(const QString& text, std::ostream* stream) {  // NOLINT(readability-identifier-naming)
  *stream << text.toStdString();
}

namespace palatrace {

/// Works the real window as a user would, with settings and files in a folder of its own.
class WindowDriver : public testing::Test {
 protected:
  using Answer = std::function<void(QWidget& dialog)>;

  WindowDriver();
  ~WindowDriver() override;

  template <typename Widget>
  [[nodiscard]] Widget& find(const char* name) const {
    auto* found = window->findChild<Widget*>(name);
    if (!found) throw std::logic_error(std::string("The window has no ") + name);
    return *found;
  }

  [[nodiscard]] QString path(const QString& name) const { return folder_.filePath(name); }
  /// Writes the generated scans as pre.ply and post.ply.
  void write_scans() const;
  /// Puts two files of the folder into the start page's zones, through the file dialog.
  void choose_scans(const QString& pre, const QString& post);
  void open_demo();
  /// Destroys the window without closing it, and shows a new one.
  void restart();

  void click(const char* name) const;
  void trigger(const char* action) const;
  void type(const char* name, const QString& text) const;
  void choose(const char* combo_box, int index) const;
  [[nodiscard]] QString text_of(const char* label) const;
  [[nodiscard]] bool shows(const char* name) const;

  /// Answers the next dialogs, one each, in the order of the calls.
  void expect_dialog(Answer answer);
  void expect_file_dialog(const QString& name);
  /// Runs the event loop until no job is running and every expected dialog has been answered.
  void settle();

  /// The first pane of the 3D view, once it has settled.
  [[nodiscard]] QImage arch_picture();
  [[nodiscard]] std::string pdf_text(const QString& name, int last_page = 99) const;

  QtApplication<QApplication> application;
  QString recovery_folder;
  std::unique_ptr<CaseModel> model;
  std::unique_ptr<MainWindow> window;

 private:
  void answer_dialog();

  QTemporaryDir folder_;
  std::list<Answer> answers_;
  std::unique_ptr<QObject> dialog_watch_;
};

}  // namespace palatrace
