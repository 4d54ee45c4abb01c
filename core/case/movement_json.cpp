#include <nlohmann/json.hpp>

#include "core/base/installation.hpp"
#include "core/case/arch_changes.hpp"
#include "core/case/dates.hpp"
#include "core/case/exports.hpp"
#include "core/case/wording.hpp"

namespace palatrace {
namespace {

using Json = nlohmann::ordered_json;

Json point_json(const Vec3& point) { return {point.x(), point.y(), point.z()}; }

Json matrix_json(const Pose& pose) {
  Json rows;
  for (int row = 0; row < 4; ++row) rows.push_back({pose(row, 0), pose(row, 1), pose(row, 2), pose(row, 3)});
  return rows;
}

template <typename Number>
Json or_null(const std::optional<Number>& value) {
  return value ? Json(*value) : Json();
}

Json tooth_json(const Arch& arch, Tooth tooth, const ToothResult& result) {
  Json json{{"status", term(result.status).key}};
  if (!result.reason.empty()) json["reason"] = result.reason;
  if (!result.motion) return json;

  const Crown& crown = arch.crowns.at(tooth);
  const Pose& after_from_before = result.motion->after_from_before;
  json["centre"] = point_json(crown.centre_mm);
  json["matrix"] = matrix_json(after_from_before);
  const ClinicalComponents at_centre = clinical_components(crown, after_from_before);
  for (const ComponentColumn& column : component_columns()) json[column.key] = at_centre.*column.value;
  json["uncertainty_mm"] = result.motion->uncertainty_mm;
  json["uncertainty_deg"] = result.motion->uncertainty_deg;
  json["residual_mm"] = result.motion->residual_mm;
  json["overlap"] = result.motion->overlap;

  const JawComponents jaw = jaw_components(arch, tooth, after_from_before);
  json["distance_mm"] = jaw.distance_mm;
  json["angle_deg"] = jaw.angle_deg;
  json["jaw_frame"] = {
      {"forward_mm", jaw.forward_mm}, {"outward_mm", jaw.outward_mm}, {"occlusal_mm", jaw.occlusal_mm}};
  const ClinicalComponents at_tip = clinical_components(crown, after_from_before, ReferencePoint::tip);
  json["at_tip"] = {{"point", point_json(crown.tip_mm)},
                    {"mesial_mm", at_tip.mesial_mm},
                    {"buccal_mm", at_tip.buccal_mm},
                    {"extrusion_mm", at_tip.extrusion_mm}};
  const OriginBasedValues origin = origin_based_values(arch, after_from_before);
  json["origin_based"] = {{"translation_mm", point_json(origin.translation_mm)},
                          {"gamma_x_deg", origin.gamma_x_deg},
                          {"beta_y_deg", origin.beta_y_deg},
                          {"alpha_z_deg", origin.alpha_z_deg}};
  return json;
}

Json scan_json(const Timepoint& timepoint) {
  return {{"file", timepoint.scan->file_name},
          {"date", timepoint.date ? Json(date_text(timepoint.date)) : Json()},
          {"notices", timepoint.scan->notices}};
}

Json superimposition_json(const Superimposition& fit, const ComparisonSettings& settings) {
  Json json{{"reference", term(settings.reference).key},
            {"verdict", term(fit.verdict).key},
            {"findings", fit.findings},
            {"residual_mm", fit.residual_mm},
            {"region_area_mm2", fit.region_area_mm2},
            {"palate_split_mm", fit.palate_split_mm}};
  if (settings.reference == Reference::teeth) {
    for (const Tooth tooth : settings.reference_teeth) json["relative_to"].push_back(tooth_number(tooth));
  }
  return json;
}

}  // namespace

std::string movement_json(const Case& patient_case) {
  const Comparison& comparison = *patient_case.comparison;
  Json json{{"format", "palatrace-movement"},
            {"version", 1},
            {"program_version", program_version()},
            {"model_version", patient_case.model_version},
            {"numbering", term(Numbering::fdi).words},
            {"synthetic", patient_case.synthetic},
            {"corrected_by_hand", is_corrected_by_hand(patient_case)},
            {"manual_edits", patient_case.history.done_count},
            {"patient", {{"name", patient_case.patient_name}, {"id", patient_case.patient_id}}},
            {"pre", scan_json(patient_case.pre())},
            {"post", scan_json(patient_case.post())},
            {"interval_days", or_null(days_between(patient_case.pre().date, patient_case.post().date))},
            {"pre_from_post", matrix_json(comparison.superimposition.pre_from_post)},
            {"superimposition", superimposition_json(comparison.superimposition, patient_case.settings)},
            {"teeth", Json::object()},
            {"arch_measures", Json::object()}};
  for (const auto& [tooth, result] : comparison.teeth)
    json["teeth"][tooth_number(tooth)] = tooth_json(comparison.pre_arch, tooth, result);
  for (const auto& [measure, change] : arch_changes(patient_case)) {
    json["arch_measures"][term(measure).key] = {{"before_mm", or_null(change.before_mm)},
                                                {"after_mm", or_null(change.after_mm)},
                                                {"change_mm", or_null(change.change_mm())}};
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace palatrace
