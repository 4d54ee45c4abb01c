#pragma once

#include <QTabWidget>

#include "ui/model/case_model.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTableWidget;

namespace palatrace {

/// The steps of a review: findings and the superimposition, arch measures, notes and approval.
class SidePanel : public QTabWidget {
  Q_OBJECT

 public:
  SidePanel(CaseModel& model, QAction* check_superimposition);

  /// The measure whose lines belong on the arch, if any.
  [[nodiscard]] std::optional<ArchMeasure> measure() const;

 Q_SIGNALS:
  void measure_changed();
  /// The user wants a painted reference, and there is none yet.
  void painting_requested();

 private:
  QWidget* summary_page(QAction* check_superimposition);
  QWidget* arch_page();
  QWidget* notes_page();
  void choose_reference(Reference reference);
  void show_analysis();
  void show_measures();
  void show_approval();

  CaseModel& model_;
  std::vector<MeasureRow> measures_;
  QLabel* verdict_ = nullptr;
  QLabel* verdict_details_ = nullptr;
  QComboBox* reference_ = nullptr;
  QLabel* findings_ = nullptr;
  QTableWidget* measure_table_ = nullptr;
  QLabel* measure_definition_ = nullptr;
  QPlainTextEdit* notes_ = nullptr;
  QLineEdit* approver_ = nullptr;
  QPushButton* approve_ = nullptr;
  QLabel* approval_ = nullptr;
};

}  // namespace palatrace
