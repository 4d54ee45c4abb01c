#pragma once

#include "ui/presentation/report_options.hpp"
#include "ui/presentation/wording.hpp"

namespace palatrace {

/// The axes along which movement is read.
enum class Frame { tooth, jaw, origin };

enum class Emphasis { within_uncertainty, plain, relevant };

struct TableColumn {
  DefinedTerm term;
  bool is_angle = false;
  QString positive, negative;  ///< Direction letters. With none, a value is shown with its sign.

  /// The name and the unit, on two lines.
  [[nodiscard]] QString heading() const {
    return term.name + '\n' + (is_angle ? Words::tr("degrees") : Words::tr("mm"));
  }
};

struct TableCell {
  double value;
  double uncertainty;
  QString text;  ///< "0.7 E", "5.7° D".
  Emphasis emphasis;
};

struct TableRow {
  Tooth tooth;
  ToothStatus status;
  QString number;
  std::vector<TableCell> cells;  ///< Empty when the tooth has no values.
  QString status_text;
  QString reason;
};

/// The movement of every tooth, worded once for the window and the report.
struct MovementTable {
  std::vector<TableColumn> columns;
  std::vector<TableRow> rows;
  QString key;  ///< What the letters and the emphasis mean.
};

MovementTable movement_table(const Comparison& comparison, const ReportOptions& options, Frame frame = Frame::tooth);

/// A round limit for a chart's axis that holds `largest`.
double chart_range(double largest, bool is_angle);

QColor cell_colour(const TableRow& row, const TableCell& cell, const Theme& theme);

}  // namespace palatrace
