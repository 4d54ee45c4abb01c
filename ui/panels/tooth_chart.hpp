#pragma once

#include <QWidget>

#include "ui/model/case_model.hpp"

namespace palatrace {

/// Which teeth each scan holds, from the patient's right to left, with the doubtful ones marked.
class ToothChart : public QWidget {
  Q_OBJECT

 public:
  explicit ToothChart(CaseModel& model);

  /// Where a tooth's place is drawn, whether or not the scan holds it.
  [[nodiscard]] QRectF place_of(Stage stage, Tooth tooth) const;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  struct Entry {
    Tooth tooth;
    Stage stage;
    QRectF box;
    QString doubt;
  };

  [[nodiscard]] std::vector<Entry> entries() const;
  [[nodiscard]] std::optional<Entry> entry_at(const QPointF& point) const;

  CaseModel& model_;
};

}  // namespace palatrace
