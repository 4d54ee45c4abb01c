#pragma once

#include <QCoreApplication>
#include <QFont>
#include <QString>

#include "core/anatomy/arch_measures.hpp"
#include "core/case/case.hpp"
#include "core/case/dates.hpp"
#include "core/case/wording.hpp"
#include "core/movement/components.hpp"
#include "ui/presentation/colours.hpp"

namespace palatrace {

/// The translation context of the words that the window and the report share.
struct Words {
  Q_DECLARE_TR_FUNCTIONS(Words)
};

QFont text_font(int pixel_size, QFont::Weight weight = QFont::Normal);

inline QString to_qt(std::string_view utf8) { return QString::fromUtf8(utf8); }

/// Translates what core says in English. Each sentence is looked up in the context "Core" with its numbers as %1, %2
/// and so on, so that sentences stored in a case are translated too. `ui/core_words.py` lists them for lupdate.
QString from_core(std::string_view english);

struct DefinedTerm {
  QString name;
  QString definition;
};

/// Keeps a figure and its "mm" on one line.
QString with_units_bound(QString sentence);

QString number_text(Tooth tooth, Numbering numbering);
/// "13, right canine".
QString tooth_title(Tooth tooth, Numbering numbering);
QString numbering_name(Numbering numbering);
QString reference_point_name(ReferencePoint point);

/// "Relative to the palate".
QString reference_text(const ComparisonSettings& settings, Numbering numbering);
QString verdict_name(Verdict verdict);
/// Its look in the style sheet.
const char* verdict_role(Verdict verdict);
QColor verdict_colour(Verdict verdict, const Theme& theme);
/// The findings, then the region's size and residual.
QStringList superimposition_sentences(const Superimposition& superimposition);

/// Empty unless `text` can only be read as one date.
std::optional<Date> date_from_text(const QString& text);
bool dates_reversed(const Case& patient_case);
/// Empty unless both dates are known and in order.
QString interval_text(const Case& patient_case);
QString approval_text(const Approval& approval);

/// One arch measure as it is shown, in millimetres. A dash stands for what could not be measured.
struct MeasureRow {
  ArchMeasure measure;
  DefinedTerm term;
  QString pre, post, change;
  std::optional<double> change_mm;
};

std::vector<MeasureRow> measure_rows(const ArchMeasures& pre, const ArchMeasures& post);

/// One decimal, with a sign unless it rounds to zero.
QString signed_text(double value);
double rounded_to_tenths(double value);

}  // namespace palatrace
