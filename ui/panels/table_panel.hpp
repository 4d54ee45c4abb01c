#pragma once

#include <QFrame>

#include "ui/model/case_model.hpp"

class QComboBox;
class QHBoxLayout;
class QLabel;
class QTableWidget;

namespace palatrace {

/// The movement table, with the choice of its axes and the selected tooth's details.
class TablePanel : public QFrame {
  Q_OBJECT

 public:
  /// `name_prefix` tells the parts of one table from those of another.
  explicit TablePanel(CaseModel& model, const QString& name_prefix = {});

  void add_buttons(QAction* collapse, QAction* dock);

 private:
  void show_values();
  void show_row(int index);
  void show_selection();

  CaseModel& model_;
  MovementTable values_;
  QHBoxLayout* heading_;
  QComboBox* frame_;
  QComboBox* point_;
  QTableWidget* table_;
  QLabel* footer_;
};

}  // namespace palatrace
