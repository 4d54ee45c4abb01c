#include "ui/presentation/wording.hpp"

#include <QDateTime>
#include <QRegularExpression>
#include <format>

#include "core/case/arch_changes.hpp"

namespace palatrace {
namespace {

QString measure_definition(ArchMeasure measure) {
  switch (measure) {
    case ArchMeasure::intercanine_width:
      return Words::tr("Between the canines' cusp tips.");
    case ArchMeasure::interpremolar_width:
      return Words::tr("Between the first premolars' buccal cusp tips.");
    case ArchMeasure::intermolar_width:
      return Words::tr("Between the first molars' mesiobuccal cusp tips.");
    case ArchMeasure::arch_depth:
      return Words::tr("From the first molars' mesial faces to the central incisors.");
    case ArchMeasure::arch_perimeter:
      return Words::tr("Four straight segments from first molar to first molar.");
    case ArchMeasure::irregularity:
      return Words::tr("The five contact displacements from canine to canine.");
    case ArchMeasure::palatal_depth:
      return Words::tr("From the occlusal plane to the vault, at the first molars.");
  }
  std::unreachable();
}

std::optional<double> length_in(const ArchMeasures& measures, ArchMeasure measure) {
  return measures.contains(measure) ? std::optional(measures.at(measure).length_mm) : std::nullopt;
}

QString length_text(const std::optional<double>& length_mm) {
  return length_mm ? QString::number(*length_mm, 'f', 1) : "–";
}

QString translated_sentence(const QString& sentence) {
  static const QRegularExpression number(R"(\d+(\.\d+)?(, \d+)*)");
  QString key;
  QStringList numbers;
  qsizetype done = 0;
  for (const QRegularExpressionMatch& match : number.globalMatch(sentence)) {
    numbers << match.captured();
    key += sentence.sliced(done, match.capturedStart() - done) + '%' + QString::number(numbers.size());
    done = match.capturedEnd();
  }
  key += sentence.sliced(done);
  QString translation = QCoreApplication::translate("Core", key.toUtf8().constData());
  if (translation == key) return sentence;
  for (qsizetype index = numbers.size(); index > 0; --index)
    translation.replace('%' + QString::number(index), numbers[index - 1]);
  return translation;
}

}  // namespace

QString from_core(std::string_view english) {
  static const QRegularExpression between_sentences("(?<=[.:]) ");
  QStringList sentences = to_qt(english).split(between_sentences);
  for (QString& sentence : sentences) sentence = translated_sentence(sentence);
  return sentences.join(' ');
}

QFont text_font(int pixel_size, QFont::Weight weight) {
  QFont font(QStringList{"Ubuntu", "Segoe UI", "Noto Sans", "DejaVu Sans"});
  font.setPixelSize(pixel_size);
  font.setWeight(weight);
  font.setHintingPreference(QFont::PreferNoHinting);  // Text then takes the same room on screen and on paper.
  font.setFeature("liga", 0);                         // Ligatures defeat searching in a PDF.
  return font;
}

QString with_units_bound(QString sentence) { return sentence.replace(" mm", QChar(QChar::Nbsp) + QString("mm")); }

QString number_text(Tooth tooth, Numbering numbering) { return QString::fromStdString(tooth_number(tooth, numbering)); }

QString tooth_title(Tooth tooth, Numbering numbering) {
  return number_text(tooth, numbering) + ", " + from_core(tooth_name(tooth));
}

QString numbering_name(Numbering numbering) { return from_core(term(numbering).words); }

QString reference_point_name(ReferencePoint point) {
  return point == ReferencePoint::tip ? Words::tr("incisal edge or cusp tip") : Words::tr("crown centre");
}

QString reference_text(const ComparisonSettings& settings, Numbering numbering) {
  if (settings.reference != Reference::teeth)
    return Words::tr("Relative to %1").arg(from_core(term(settings.reference).words));
  QStringList numbers;
  for (const Tooth tooth : settings.reference_teeth) numbers << number_text(tooth, numbering);
  return (numbers.size() == 1 ? Words::tr("Relative to tooth %1, not to the palate")
                              : Words::tr("Relative to teeth %1, not to the palate"))
      .arg(numbers.join(", "));
}

const char* verdict_role(Verdict verdict) {
  return verdict == Verdict::good ? "good" : verdict == Verdict::caution ? "caution" : "danger";
}

QString verdict_name(Verdict verdict) {
  return Words::tr("Superimposition: %1").arg(from_core(term(verdict).words).toLower());
}

QColor verdict_colour(Verdict verdict, const Theme& theme) {
  if (verdict == Verdict::good) return theme.good;
  return verdict == Verdict::caution ? theme.caution : theme.danger;
}

QStringList superimposition_sentences(const Superimposition& superimposition) {
  QStringList sentences;
  for (const std::string& finding : superimposition.findings) sentences << from_core(finding);
  sentences << Words::tr("Region used: %1 mm². Distance between the scans there: %2 mm (root mean square).")
                   .arg(superimposition.region_area_mm2, 0, 'f', 0)
                   .arg(superimposition.residual_mm, 0, 'f', 2);
  return sentences;
}

std::optional<Date> date_from_text(const QString& text) {
  try {
    return parse_date(text.toStdString());
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

bool dates_reversed(const Case& patient_case) {
  return days_between(patient_case.pre().date, patient_case.post().date).value_or(0) < 0;
}

QString interval_text(const Case& patient_case) {
  const int days = days_between(patient_case.pre().date, patient_case.post().date).value_or(-1);
  if (days < 0) return {};
  if (days == 1) return Words::tr("1 day");
  if (days < 61) return Words::tr("%1 days").arg(days);
  constexpr double days_per_month = 365.25 / 12;
  return Words::tr("%1 months").arg(days / days_per_month, 0, 'f', 1);
}

QString approval_text(const Approval& approval) {
  const QDateTime time = QDateTime::fromSecsSinceEpoch(approval.time.time_since_epoch().count());
  return Words::tr("Approved by %1 on %2")
      .arg(QString::fromStdString(approval.name), time.toString("yyyy-MM-dd HH:mm t"));
}

double rounded_to_tenths(double value) { return to_qt(std::format("{:.1f}", value)).toDouble(); }

QString signed_text(double value) {
  QString size = QString::number(std::abs(value), 'f', 1);
  if (rounded_to_tenths(value) == 0) return size;
  return (value > 0 ? "+" : "−") + size;
}

std::vector<MeasureRow> measure_rows(const ArchMeasures& pre, const ArchMeasures& post) {
  std::vector<MeasureRow> rows;
  using enum ArchMeasure;
  for (const ArchMeasure measure : {intercanine_width, interpremolar_width, intermolar_width, arch_depth,
                                    arch_perimeter, irregularity, palatal_depth}) {
    const ArchChange change{length_in(pre, measure), length_in(post, measure)};
    rows.push_back({measure,
                    {from_core(term(measure).words), measure_definition(measure)},
                    length_text(change.before_mm),
                    length_text(change.after_mm),
                    change.change_mm().transform(signed_text).value_or("–"),
                    change.change_mm()});
  }
  return rows;
}

}  // namespace palatrace
