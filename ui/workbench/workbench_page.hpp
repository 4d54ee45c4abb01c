#pragma once

#include <QWidget>

#include "ui/workbench/workbench_actions.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QSlider;
class QTabBar;

namespace palatrace {

class ScanCanvas;

/// Lays out the workbench: the scan with its tools, the corrections, and the numbers that follow them.
class WorkbenchPage : public QWidget {
  Q_OBJECT

 public:
  /// Adds its own actions to `menu`.
  WorkbenchPage(Workbench& bench, QMenu& menu, QAction* export_scan);

 private:
  QWidget* top_bar(QAction* export_scan);
  QWidget* tool_bar();
  QWidget* view_bar(QMenu& menu);
  QWidget* numbers_column();
  void show_case();
  void show_tools();
  void show_numbers();

  Workbench& bench_;
  WorkbenchActions* actions_;
  std::array<ScanCanvas*, 2> canvases_;
  QLabel* title_ = nullptr;
  QTabBar* scans_ = nullptr;
  QLabel* freshness_ = nullptr;
  QPushButton* done_ = nullptr;
  QComboBox* layer_ = nullptr;
  QSlider* size_ = nullptr;
  QLabel* size_text_ = nullptr;
  QLabel* prompt_;
  QWidget* numbers_ = nullptr;
  QLabel* verdict_ = nullptr;
  QLabel* verdict_details_ = nullptr;
  QWidget* table_ = nullptr;
};

}  // namespace palatrace
