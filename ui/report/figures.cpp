#include "ui/report/figures.hpp"

#include <QPainter>
#include <QPainterPath>

#include "ui/presentation/annotations.hpp"
#include "ui/report/document.hpp"

namespace palatrace {
namespace {

const TextStyle caption{10, QFont::Normal, light_theme.muted};

double shared_range(const MovementTable& table, bool angles, double threshold) {
  double largest = threshold;
  for (const TableRow& row : table.rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (table.columns[column].is_angle == angles) largest = std::max(largest, std::abs(row.cells[column].value));
    }
  }
  return chart_range(largest, angles);
}

enum class Aspect { front, side, biting_end };

/// An upper tooth, biting end down, about its crown's centre.
void draw_tooth(QPainter& painter, Aspect aspect) {
  painter.setPen(QPen(light_theme.muted, 1));
  painter.setBrush(light_theme.highlight);
  if (aspect == Aspect::biting_end) {
    painter.drawRoundedRect(QRectF(-14, -18, 28, 32), 11, 11);
    painter.drawLine(QLineF(-8, -2, 8, -2));
    return;
  }
  const double edge = aspect == Aspect::front ? 13 : 2;
  QPainterPath outline({-8, -12});
  outline.quadTo(-5, -38, 0, -40);
  outline.quadTo(5, -38, 8, -12);
  outline.quadTo(15, -2, edge, 16);
  outline.lineTo(-edge, 16);
  outline.quadTo(-15, -2, -8, -12);
  outline.quadTo(0, -17, 8, -12);
  painter.drawPath(outline);
}

}  // namespace

void draw_component_chart(QPainter& painter, const QRectF& box, const MovementTable& table, std::size_t column,
                          double threshold) {
  const TableColumn& shown = table.columns.at(column);
  draw_text(painter, {box.topLeft(), QSizeF(box.width(), 20)}, shown.term.name + (shown.is_angle ? " (°)" : " (mm)"),
            {12, QFont::Medium});
  const QRectF plot = box.adjusted(32, 26, 0, -24);
  const double range = shared_range(table, shown.is_angle, threshold);
  const auto level = [&](double value) {
    return plot.center().y() - std::clamp(value / range, -1.0, 1.0) * plot.height() / 2;
  };
  painter.fillRect(QRectF(QPointF(plot.left(), level(threshold)), QPointF(plot.right(), level(-threshold))),
                   light_theme.canvas);
  for (const double value : {-range, 0.0, range}) {
    painter.setPen(QPen(value == 0 ? light_theme.faint : light_theme.border, 0.6));
    painter.drawLine(QLineF(plot.left(), level(value), plot.right(), level(value)));
    const QString tick =
        value == 0 ? "0" : QString::number(range) + ' ' + (value > 0 ? shown.positive : shown.negative);
    draw_text(painter, {box.left() - 4, level(value) - 7, 32, 14}, tick, caption, Qt::AlignRight);
  }
  const double pitch = plot.width() / static_cast<double>(std::max<std::size_t>(1, table.rows.size()));
  double x = plot.left() - pitch / 2;
  for (const TableRow& row : table.rows) {
    x += pitch;
    draw_text(painter, {x - 20, plot.bottom() + 2, 40, 14}, row.number.section(' ', 0, 0),
              {row.number.size() > 2 ? 8 : 10, QFont::Normal, light_theme.muted}, Qt::AlignHCenter);
    if (row.cells.empty()) {
      draw_text(painter, {x - 10, level(0) - 7, 20, 14}, "×", {13, QFont::Medium, light_theme.muted}, Qt::AlignHCenter);
      continue;
    }
    const TableCell& cell = row.cells[column];
    const QColor colour = row.status == ToothStatus::doubtful   ? colours::post_crown
                          : cell.emphasis == Emphasis::relevant ? light_theme.accent
                                                                : colours::unknown;
    painter.fillRect(
        QRectF(QPointF(x - 0.3 * pitch, level(0)), QPointF(x + 0.3 * pitch, level(cell.value))).normalized(), colour);
    painter.setPen(QPen(light_theme.text, 0.8));
    painter.drawLine(QLineF(x, level(cell.value - cell.uncertainty), x, level(cell.value + cell.uncertainty)));
  }
}

void draw_direction_figure(QPainter& painter, const QRectF& box, std::size_t component) {
  using enum Aspect;
  constexpr std::array aspects{front, side, front, front, side, biting_end};
  constexpr std::size_t vertical = 2;
  const ComponentColumn& column = component_columns()[component];
  draw_text(painter, {box.topLeft(), QSizeF(box.width(), 18)}, from_core(column.title), {12, QFont::Medium},
            Qt::AlignHCenter);
  painter.save();
  painter.translate(box.center().x(), box.top() + 64);
  draw_tooth(painter, aspects.at(component));
  for (const double sign : {1.0, -1.0}) {
    QPointF from(17 * sign, 2);
    QPointF to(38 * sign, 2);
    if (component == vertical) {
      from = {26, -6 + 2 * sign};
      to = {26, -6 + 20 * sign};
    } else if (column.is_angle) {
      QPainterPath swing({0, 26});
      from = {16 * sign, 21};
      to = {25 * sign, 13};
      swing.quadTo({9 * sign, 26}, from);
      painter.strokePath(swing, QPen(light_theme.accent, 1.5));
    }
    draw_arrow(painter, from, to, light_theme.accent, 1.5);
    const QPointF label = to + 8 * (to - from) / QLineF(from, to).length();
    draw_text(painter, {label - QPointF(10, 8), QSizeF(20, 16)},
              QChar(sign > 0 ? column.positive_letter : column.negative_letter), {12, QFont::Bold, light_theme.accent},
              Qt::AlignHCenter);
  }
  painter.restore();
  QRectF line(box.left(), box.top() + 98, box.width(), line_height(caption.size));
  for (const QString& text : wrapped(from_core(column.definition), caption, box.width() - 6)) {
    draw_text(painter, line, text, caption, Qt::AlignHCenter);
    line.translate(0, line.height());
  }
}

}  // namespace palatrace
