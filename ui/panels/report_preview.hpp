#pragma once

#include <QDialog>

#include "ui/model/case_model.hpp"
#include "ui/report/report.hpp"

class QVBoxLayout;

namespace palatrace {

/// Shows the report's pages as they will be saved.
class ReportPreview : public QDialog {
  Q_OBJECT

 public:
  ReportPreview(const CaseModel& model, ReportPictures pictures, QWidget* parent);

  [[nodiscard]] std::string pdf() const { return report_->pdf(); }

 Q_SIGNALS:
  void save_requested();

 private:
  void lay_out();

  const CaseModel& model_;
  ReportPictures pictures_;
  ReportOptions options_;
  std::unique_ptr<Report> report_;
  QVBoxLayout* pages_ = nullptr;
};

}  // namespace palatrace
