#pragma once

#include <QWidget>

#include "ui/model/case_model.hpp"

namespace palatrace {

/// The selected tooth's movement over three or more scans.
class CourseChart : public QWidget {
  Q_OBJECT

 public:
  explicit CourseChart(CaseModel& model);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  CaseModel& model_;
};

}  // namespace palatrace
