#pragma once

#include <QWidget>

#include "ui/workbench/workbench.hpp"

namespace palatrace {

/// Every number that a tooth of the current scan can have, permanent above primary. Dragging one renumbers its crown.
class NumberChart : public QWidget {
  Q_OBJECT

 public:
  explicit NumberChart(Workbench& bench);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  Workbench& bench_;
  std::optional<Tooth> pressed_;
  std::optional<Tooth> dragged_to_;
};

QRectF number_place(Tooth tooth);

}  // namespace palatrace
