#include "ui/presentation/findings.hpp"

#include <algorithm>

namespace palatrace {
namespace {

bool is_relevant(const TableCell& cell) { return cell.emphasis == Emphasis::relevant; }

QString size_text(const TableCell& cell) { return QString::number(std::abs(cell.value), 'f', 1); }

/// Names the largest relevant translation or angle, if there is one.
void add_largest(QStringList& sentences, const MovementTable& table, bool angles) {
  const std::array<std::array<QString, 2>, 6> directions{
      {{Words::tr("%1 mm mesially"), Words::tr("%1 mm distally")},
       {Words::tr("%1 mm buccally"), Words::tr("%1 mm lingually")},
       {Words::tr("%1 mm of extrusion"), Words::tr("%1 mm of intrusion")},
       {Words::tr("%1° of mesial tip"), Words::tr("%1° of distal tip")},
       {Words::tr("%1° of buccal crown torque"), Words::tr("%1° of lingual crown torque")},
       {Words::tr("%1° of mesial rotation"), Words::tr("%1° of distal rotation")}}};
  const QString form = angles ? Words::tr("Largest angular component: tooth %1, %2.")
                              : Words::tr("Largest linear component: tooth %1, %2.");
  double largest = 0;
  QString sentence;
  for (const TableRow& row : table.rows) {
    if (row.status != ToothStatus::measured) continue;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const TableCell& cell = row.cells[column];
      if (table.columns[column].is_angle != angles || !is_relevant(cell) || std::abs(cell.value) <= largest) continue;
      largest = std::abs(cell.value);
      sentence = form.arg(row.number, directions.at(column)[cell.value > 0 ? 0 : 1].arg(size_text(cell)));
    }
  }
  if (!sentence.isEmpty()) sentences << sentence;
}

/// Anchorage is read from the first molars' front-back movement, and retraction from the central incisors'.
void add_front_back(QStringList& sentences, const MovementTable& jaw_table, int position, const QString& form) {
  QStringList parts;
  QStringList still;
  for (const TableRow& row : jaw_table.rows) {
    if (row.status != ToothStatus::measured || row.tooth.is_primary() || row.tooth.position() != position) continue;
    const TableCell& forward = row.cells.front();
    if (forward.emphasis == Emphasis::within_uncertainty) {
      still << row.number;
    } else {
      parts << (forward.value > 0 ? Words::tr("%1 moved %2 mm forward") : Words::tr("%1 moved %2 mm back"))
                   .arg(row.number, size_text(forward));
    }
  }
  if (!still.isEmpty())
    parts << Words::tr("%1 showed no measurable front-back movement").arg(still.join(Words::tr(" and ")));
  if (!parts.isEmpty()) sentences << form.arg(parts.join("; "));
}

void add_status(QStringList& sentences, const Comparison& comparison, Numbering numbering, ToothStatus status,
                const QString& form) {
  QStringList numbers;
  for (const auto& [tooth, result] : comparison.teeth) {
    if (result.status == status) numbers << number_text(tooth, numbering);
  }
  if (!numbers.isEmpty()) sentences << form.arg(numbers.join(", "));
}

}  // namespace

QStringList warnings_about(const Case& patient_case, Numbering numbering) {
  QStringList warnings;
  const Superimposition& superimposition = patient_case.comparison->superimposition;
  if (superimposition.verdict != Verdict::good) {
    warnings << verdict_name(superimposition.verdict) + '.';
    if (!superimposition.findings.empty()) warnings << from_core(superimposition.findings.front());
  }
  if (patient_case.settings.reference == Reference::teeth) {
    warnings << reference_text(patient_case.settings, numbering) + '.';
  }
  return warnings;
}

QStringList scan_notices(const Case& patient_case) {
  QStringList notices;
  for (const std::string& notice : patient_case.pre().scan->notices)
    notices << Words::tr("Pre: %1").arg(from_core(notice));
  for (const std::string& notice : patient_case.post().scan->notices)
    notices << Words::tr("Post: %1").arg(from_core(notice));
  return notices;
}

QStringList numbering_doubts(const Case& patient_case, Numbering numbering) {
  QStringList numbers;
  for (const auto& [tooth, result] : patient_case.comparison->teeth) {
    const auto is_doubted_in = [&](const Timepoint& timepoint) {
      const auto& confidence = timepoint.segmentation->confidence;
      return confidence.contains(tooth) && confidence.at(tooth).doubtful();
    };
    if ((result.status == ToothStatus::only_post || is_doubted_in(patient_case.pre())) &&
        (result.status == ToothStatus::only_pre || is_doubted_in(patient_case.post()))) {
      numbers << number_text(tooth, numbering);
    }
  }
  if (numbers.isEmpty()) return {};
  return {Words::tr("The model is unsure of these tooth numbers: %1.").arg(numbers.join(", "))};
}

QStringList main_findings(const Comparison& comparison, const std::vector<MeasureRow>& measures,
                          const ReportOptions& options) {
  const MovementTable table = movement_table(comparison, options);
  int measured_count = 0;
  int moved = 0;
  for (const TableRow& row : table.rows) {
    if (row.status != ToothStatus::measured) continue;
    ++measured_count;
    if (std::ranges::any_of(row.cells, is_relevant)) ++moved;
  }
  QStringList sentences;
  sentences << (measured_count == 0 ? Words::tr("No tooth could be measured with confidence.")
                : moved == 0 ? Words::tr("No measured tooth moved by as much as %1 mm or %2° in any direction.")
                                   .arg(options.threshold_mm)
                                   .arg(options.threshold_deg)
                             : Words::tr("%1 of %2 measured teeth moved by at least %3 mm or %4° in some direction.")
                                   .arg(moved)
                                   .arg(measured_count)
                                   .arg(options.threshold_mm)
                                   .arg(options.threshold_deg));
  add_largest(sentences, table, false);
  add_largest(sentences, table, true);
  const MovementTable jaw_table = movement_table(comparison, options, Frame::jaw);
  add_front_back(sentences, jaw_table, 6, Words::tr("First molars: %1."));
  add_front_back(sentences, jaw_table, 1, Words::tr("Central incisors: %1."));
  for (const MeasureRow& row : measures) {
    const bool is_main = row.measure == ArchMeasure::intercanine_width || row.measure == ArchMeasure::intermolar_width;
    if (!is_main || !row.change_mm || std::abs(*row.change_mm) < options.threshold_mm) continue;
    sentences << Words::tr("%1 went from %2 to %3 mm.").arg(row.term.name, row.pre, row.post);
  }
  using enum ToothStatus;
  add_status(sentences, comparison, options.numbering, only_pre, Words::tr("In the pre-treatment scan only: %1."));
  add_status(sentences, comparison, options.numbering, only_post, Words::tr("In the post-treatment scan only: %1."));
  add_status(sentences, comparison, options.numbering, doubtful, Words::tr("Doubtful, to be checked: %1."));
  add_status(sentences, comparison, options.numbering, not_matched, Words::tr("Could not be measured: %1."));
  return sentences;
}

}  // namespace palatrace
