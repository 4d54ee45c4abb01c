#pragma once

#include <QFrame>

#include "ui/model/case_model.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace palatrace {

/// The patient, the dates and the state of the case, always in view, with any warning about them.
class PatientBar : public QFrame {
  Q_OBJECT

 public:
  PatientBar(CaseModel& model, QAction* export_report);

 private:
  struct ScanFields {
    QLabel* caption = nullptr;
    QComboBox* choice = nullptr;  ///< Shown when the case has more than two scans.
    QLineEdit* date = nullptr;
  };

  QLayout* scan_fields(Stage stage);
  void load_fields();
  void show_state();

  CaseModel& model_;
  QLineEdit* name_;
  QLineEdit* id_;
  std::map<Stage, ScanFields> scans_;
  QLabel* interval_;
  QLabel* synthetic_;
  QLabel* state_;
  QFrame* banner_;
  QLabel* warning_;
  QPushButton* swap_;
};

}  // namespace palatrace
