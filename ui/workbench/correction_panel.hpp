#pragma once

#include <QTabWidget>

#include "ui/workbench/workbench_actions.hpp"

class QLabel;
class QListWidget;
class QPushButton;

namespace palatrace {

/// The review queue and the corrections, in the order of the work, and the history.
class CorrectionPanel : public QTabWidget {
  Q_OBJECT

 public:
  CorrectionPanel(Workbench& bench, const WorkbenchActions& actions);

 private:
  QWidget* queue_card(const WorkbenchActions& actions);
  void show_queue();
  void show_history();

  Workbench& bench_;
  QLabel* queue_title_ = nullptr;
  QLabel* queue_text_ = nullptr;
  QPushButton* settle_ = nullptr;
  QPushButton* alternative_ = nullptr;
  QListWidget* history_;
};

}  // namespace palatrace
