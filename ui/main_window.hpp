#pragma once

#include <QMainWindow>

#include "ui/model/recovery.hpp"
#include "ui/workbench/workbench.hpp"

class QStackedWidget;

namespace palatrace {

class StartPage;

/// The menus, and the way between the start page, a running job, the review and the workbench.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// `model` must outlive the window.
  MainWindow(CaseModel& model, const QString& recovery_folder);

  ~MainWindow() override;

  /// Offers the work that a crash left, if any. Says whether some is being opened.
  bool offer_recovery();
  /// Opens one scan in the workbench. Asks for it when `path` is empty.
  void label_scan(const QString& path);

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  QAction* add_action(QMenu& menu, const char* name, const QString& text, const QKeySequence& shortcut,
                      const std::function<void()>& perform);
  void add_file_menu();
  void add_case_menu();
  void add_help_menu();
  void show_state();

  /// Whether the open case may be dropped. Asks when it holds unsaved work.
  bool may_leave_case();
  void open_case_file(const QString& path);
  bool save(bool ask_for_path);
  bool export_file(QWidget* parent, const QString& kind, const QString& suffix,
                   const std::function<std::string()>& contents);
  void preview_report();

  CaseModel& model_;
  Recovery recovery_;
  Workbench bench_;
  QStackedWidget* pages_ = nullptr;
  StartPage* start_page_ = nullptr;
  QWidget* progress_page_ = nullptr;
  QWidget* review_page_ = nullptr;
  QWidget* workbench_page_ = nullptr;
  QMenu* view_menu_ = nullptr;
  QMenu* correct_menu_ = nullptr;
  QAction* export_scan_ = nullptr;
  QAction* add_scan_ = nullptr;
  bool wants_reference_brush_ = false;
  QList<QAction*> saving_actions_;
  QList<QAction*> opening_actions_;
  QList<QAction*> case_actions_;
  QList<QAction*> export_actions_;
};

}  // namespace palatrace
