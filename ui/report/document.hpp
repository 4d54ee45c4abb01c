#pragma once

#include <QPageSize>
#include <QRectF>

#include "ui/presentation/wording.hpp"

class QPainter;

namespace palatrace {

struct TextStyle {
  int size = 12;
  QFont::Weight weight = QFont::Normal;
  QColor colour = light_theme.text;
};

/// Blocks stacked down pages, which can be painted into a PDF or a picture. Its unit is a quarter of a millimetre.
class Document {
 public:
  using Painting = std::function<void(QPainter&, const QRectF&)>;

  struct Cell {
    QString text;
    TextStyle style;
    QColor fill;  ///< None when invalid.
    int span = 1;
  };

  static constexpr double units_per_mm = 4;
  static constexpr double width = 728;  ///< Of the content, on either paper.

  explicit Document(const QPageSize& paper);

  /// Starts a new page when the block does not fit.
  void add(double height, Painting painting);
  void space(double height) { cursor_ += height; }
  void new_page();
  /// Starts a new page unless `room` for what follows is left.
  void heading(const QString& text, double room = 60);
  /// Plain text, which may run over pages.
  void paragraph(const QString& text, const TextStyle& style = {});
  /// The first cell takes `first_width` and the rest share what is left.
  void table_row(const std::vector<Cell>& cells, double first_width, double height, bool is_header = false);

  [[nodiscard]] const QPageSize& paper() const { return paper_; }
  [[nodiscard]] QSizeF page_size() const;
  [[nodiscard]] QRectF content_area() const;
  [[nodiscard]] double room_left() const { return content_area().bottom() - cursor_; }
  [[nodiscard]] int page_count() const { return static_cast<int>(pages_.size()); }
  void paint_page(QPainter& painter, int page) const;

 private:
  QPageSize paper_;
  std::vector<std::vector<std::pair<QRectF, Painting>>> pages_;
  double cursor_ = 0;
};

/// Breaks plain text into lines no wider than `width`.
QStringList wrapped(const QString& text, const TextStyle& style, double width);
constexpr double line_height(int text_size) { return 1.4 * text_size; }
/// One line, shortened with an ellipsis when it is too long.
void draw_text(QPainter& painter, const QRectF& box, const QString& text, const TextStyle& style,
               Qt::Alignment alignment = Qt::AlignLeft);

}  // namespace palatrace
