#include "ui/report/document.hpp"

#include <QPainter>
#include <QTextLayout>

namespace palatrace {

Document::Document(const QPageSize& paper) : paper_(paper) { new_page(); }

QSizeF Document::page_size() const { return units_per_mm * paper_.size(QPageSize::Millimeter); }

QRectF Document::content_area() const {
  constexpr double top_margin = 84;
  constexpr double bottom_margin = 72;
  return {(page_size().width() - width) / 2, top_margin, width, page_size().height() - top_margin - bottom_margin};
}

void Document::new_page() {
  pages_.emplace_back();
  cursor_ = content_area().top();
}

void Document::add(double height, Painting painting) {
  if (height > room_left() && !pages_.back().empty()) new_page();
  pages_.back().emplace_back(QRectF(content_area().left(), cursor_, width, height), std::move(painting));
  cursor_ += height;
}

void Document::heading(const QString& text, double room) {
  constexpr double gap = 16;
  constexpr double height = 28;
  if (room_left() < gap + height + room) new_page();
  if (!pages_.back().empty()) space(gap);
  add(height, [text](QPainter& painter, const QRectF& box) {
    draw_text(painter, box, text, {15, QFont::Medium, light_theme.accent});
  });
}

void Document::paragraph(const QString& text, const TextStyle& style) {
  for (const QString& line : wrapped(text, style, width)) {
    add(line_height(style.size),
        [line, style](QPainter& painter, const QRectF& box) { draw_text(painter, box, line, style); });
  }
  space(3);
}

void Document::table_row(const std::vector<Cell>& cells, double first_width, double height, bool is_header) {
  int shares = -1;
  for (const Cell& cell : cells) shares += cell.span;
  add(height, [=](QPainter& painter, const QRectF& row) {
    QRectF box(row.topLeft(), QSizeF(0, height));
    for (const Cell& cell : cells) {
      const bool is_first = &cell == &cells.front();
      box = {box.topRight(), QSizeF(is_first ? first_width : cell.span * (width - first_width) / shares, height)};
      if (is_header || cell.fill.isValid()) painter.fillRect(box, is_header ? light_theme.window : cell.fill);
      draw_text(painter, box.adjusted(is_first ? 6 : 0, 0, 0, 0), cell.text, cell.style,
                is_first ? Qt::AlignLeft : Qt::AlignHCenter);
    }
    painter.setPen(QPen(light_theme.border, 0.6));
    painter.drawLine(QLineF(row.bottomLeft(), row.bottomRight()));
  });
}

void Document::paint_page(QPainter& painter, int page) const {
  for (const auto& [box, painting] : pages_.at(page)) {
    painter.save();
    painting(painter, box);
    painter.restore();
  }
}

QStringList wrapped(const QString& text, const TextStyle& style, double width) {
  QStringList lines;
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  option.setUseDesignMetrics(true);
  for (const QString& part : QString(text).replace('\t', ' ').remove('\r').split('\n')) {
    QTextLayout layout(part, text_font(style.size, style.weight));
    layout.setTextOption(option);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
      line.setLineWidth(width - 4);  // A line must never come out long enough to be shortened.
      lines << part.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
  }
  return lines;
}

void draw_text(QPainter& painter, const QRectF& box, const QString& text, const TextStyle& style,
               Qt::Alignment alignment) {
  const QFont font = text_font(style.size, style.weight);
  painter.setFont(font);
  painter.setPen(style.colour);
  painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip | Qt::TextSingleLine,
                   QFontMetricsF(font).elidedText(text, Qt::ElideRight, box.width()));
}

}  // namespace palatrace
