#include "core/case/exports.hpp"

#include <format>

#include "core/case/dates.hpp"
#include "core/case/wording.hpp"
#include "core/io/csv.hpp"

namespace palatrace {
namespace {

std::string decimal(double value) {
  const std::string text = std::format("{:.3f}", value);
  return text == "-0.000" ? text.substr(1) : text;
}

CsvRow number_headings() {
  CsvRow headings;
  for (const ComponentColumn& column : component_columns()) headings.emplace_back(column.key);
  headings.insert(headings.end(), {"uncertainty_mm", "uncertainty_deg", "distance_mm", "angle_deg", "forward_mm",
                                   "outward_mm", "occlusal_mm", "residual_mm", "overlap"});
  return headings;
}

CsvRow number_cells(const Arch& arch, Tooth tooth, const std::optional<ToothMotion>& motion) {
  if (!motion) return CsvRow(number_headings().size());
  CsvRow cells;
  const ClinicalComponents components = clinical_components(arch.crowns.at(tooth), motion->after_from_before);
  for (const ComponentColumn& column : component_columns()) cells.push_back(decimal(components.*column.value));
  const JawComponents jaw = jaw_components(arch, tooth, motion->after_from_before);
  for (const double value : {motion->uncertainty_mm, motion->uncertainty_deg, jaw.distance_mm, jaw.angle_deg,
                             jaw.forward_mm, jaw.outward_mm, jaw.occlusal_mm, motion->residual_mm, motion->overlap})
    cells.push_back(decimal(value));
  return cells;
}

}  // namespace

CsvRow movement_headings() {
  CsvRow headings{"tooth", "numbering", "tooth_name", "status"};
  headings.append_range(number_headings());
  headings.insert(headings.end(), {"reason", "reference", "verdict", "patient", "patient_id", "pre_date", "post_date",
                                   "synthetic", "model_version", "corrected_by_hand"});
  return headings;
}

std::vector<CsvRow> movement_cells(const Case& patient_case, Numbering numbering) {
  const Comparison& comparison = *patient_case.comparison;
  std::vector<CsvRow> rows;
  for (const auto& [tooth, result] : comparison.teeth) {
    CsvRow row{tooth_number(tooth, numbering), std::string(term(numbering).words), tooth_name(tooth),
               std::string(term(result.status).key)};
    row.append_range(number_cells(comparison.pre_arch, tooth, result.motion));
    row.insert(row.end(),
               {inert_text(result.reason), reference_words(patient_case.settings, numbering),
                std::string(term(comparison.superimposition.verdict).key), inert_text(patient_case.patient_name),
                inert_text(patient_case.patient_id), date_text(patient_case.pre().date),
                date_text(patient_case.post().date), patient_case.synthetic ? "yes" : "no",
                inert_text(patient_case.model_version), is_corrected_by_hand(patient_case) ? "yes" : "no"});
    rows.push_back(std::move(row));
  }
  return rows;
}

std::string movement_csv(const Case& patient_case, Numbering numbering) {
  std::vector<CsvRow> rows{movement_headings()};
  rows.append_range(movement_cells(patient_case, numbering));
  return csv_bytes(rows);
}

std::string movement_text(const Case& patient_case, Numbering numbering) {
  const Comparison& comparison = *patient_case.comparison;
  std::string text = patient_case.synthetic ? std::format("{}.\n", synthetic_warning) : "";
  text += std::format("{}. Crown centres, in mm and degrees. {} numbers.\n\nTooth",
                      reference_words(patient_case.settings, numbering), term(numbering).words);
  for (const ComponentColumn& column : component_columns())
    text += std::format("{:>{}}", column.title, std::max<std::size_t>(column.title.size() + 2, 10));
  text += "      95% bound  Status\n";

  std::string reasons;
  for (const auto& [tooth, result] : comparison.teeth) {
    const auto& motion = result.motion;
    text += std::format("{:<5}", tooth_number(tooth, numbering));
    for (const ComponentColumn& column : component_columns()) {
      std::string cell = motion ? size_and_letter(column, clinical_components(comparison.pre_arch.crowns.at(tooth),
                                                                              motion->after_from_before))
                                : "-";
      if (!cell.contains(' ')) cell += "  ";
      text += std::format("{:>{}}", cell, std::max<std::size_t>(column.title.size() + 2, 10));
    }
    const std::string bound =
        motion ? std::format("{:.2f} mm {:.1f}°", motion->uncertainty_mm, motion->uncertainty_deg) : "";
    text += std::format("{:>15}  {}\n", bound, term(result.status).words);
    if (!result.reason.empty()) reasons += std::format("{}: {}\n", tooth_number(tooth, numbering), result.reason);
  }
  text += "\nM mesial, D distal, B buccal, L lingual, E extrusion, I intrusion.\n" + reasons;
  text += std::format("Superimposition: {}.\n", term(comparison.superimposition.verdict).words);
  for (const std::string& finding : comparison.superimposition.findings) text += "  " + finding + '\n';
  return text;
}

}  // namespace palatrace
