#include "core/case/case_file.hpp"

#include "core/base/installation.hpp"
#include "core/case/dates.hpp"
#include "core/case/storage/history_encoding.hpp"
#include "core/case/storage/part_bytes.hpp"
#include "core/case/storage/result_encoding.hpp"

namespace palatrace {
namespace {

using nlohmann::json;

/// The repaired surface is kept beside the original, so that labels still fit when a later reader orders faces anew.
void for_each_array(auto& scan, const auto& visit) {
  visit("vertices", scan.surface.vertices_mm);
  visit("faces", scan.surface.faces);
  visit("file_labels", scan.labels);
  visit("vertex_colours", scan.appearance.vertex_colours);
  visit("face_colours", scan.appearance.face_colours);
  visit("texture_points", scan.appearance.texture_points);
}

std::string scan_prefix(std::size_t index) { return "scan/" + std::to_string(index) + '/'; }

/// The first texture has no number, as in cases from before a scan could have several.
std::string texture_part(const std::string& prefix, std::size_t number) {
  return prefix + "texture" + (number == 0 ? "" : '/' + std::to_string(number));
}

void store_textures(const Appearance& appearance, const std::string& prefix, Parts& parts) {
  for (std::size_t number = 0; const Texture& texture : appearance.textures)
    parts[texture_part(prefix, number++)] = texture.bytes;
  parts[prefix + "face_textures"] = array_bytes(appearance.face_textures);
}

void load_textures(Appearance& appearance, const std::string& prefix, const json& details, Parts& parts) {
  for (const json& name :
       details.contains("texture_names") ? details.at("texture_names") : json::array({details.at("texture_name")}))
    appearance.textures.push_back({name, std::move(parts.at(texture_part(prefix, appearance.textures.size())))});
  if (appearance.textures.size() == 1 && appearance.textures.front().bytes.empty()) appearance.textures.clear();
  read_array(parts[prefix + "face_textures"], appearance.face_textures);
}

void store_scan(const Scan& scan, const std::string& prefix, Parts& parts) {
  parts[prefix + "original"] = scan.source.bytes;
  store_textures(scan.appearance, prefix, parts);
  for_each_array(scan, [&](const char* name, const auto& items) { parts[prefix + name] = array_bytes(items); });
  for (std::size_t number = 0; const auto& [name, bytes] : scan.source.companions)
    parts[prefix + "companion/" + std::to_string(number++)] = bytes;
}

json store_timepoint(const Timepoint& timepoint, const std::string& prefix, Parts& parts) {
  const Scan& scan = *timepoint.scan;
  parts[prefix + "marks"] = array_bytes(timepoint.corrections->marks.bits);
  json details{{"tooth_notes", timepoint.corrections->notes},
               {"file_name", scan.file_name},
               {"date", date_text(timepoint.date)},
               {"notices", scan.notices},
               {"synthetic", scan.synthetic},
               {"texture_names", json::array()},
               {"companions", json::array()}};
  for (const auto& [name, bytes] : scan.source.companions) details["companions"].push_back(name);
  for (const Texture& texture : scan.appearance.textures) details["texture_names"].push_back(texture.name);
  if (timepoint.segmentation) {
    parts[prefix + "labels"] = array_bytes(timepoint.segmentation->labels);
    details["confidence"] = timepoint.segmentation->confidence;
  }
  return details;
}

Timepoint load_timepoint(const json& details, const std::string& prefix, Parts& parts) {
  Scan scan{
      .file_name = details.at("file_name"), .notices = details.at("notices"), .synthetic = details.at("synthetic")};
  scan.source.bytes = std::move(parts.at(prefix + "original"));
  for (const json& name : details.at("companions")) {
    scan.source.companions.emplace(
        name, std::move(parts.at(prefix + "companion/" + std::to_string(scan.source.companions.size()))));
  }
  load_textures(scan.appearance, prefix, details, parts);
  for_each_array(scan, [&](const char* name, auto& items) { read_array(parts.at(prefix + name), items); });

  const Mesh& mesh = scan.surface;
  const auto fits = [](const auto& items, const auto& owners) {
    return items.empty() || items.size() == owners.size();
  };
  require(!mesh.faces.empty() && fits(scan.labels, mesh.faces) && fits(scan.appearance.face_colours, mesh.faces) &&
          fits(scan.appearance.texture_points, mesh.faces) && fits(scan.appearance.face_textures, mesh.faces) &&
          fits(scan.appearance.vertex_colours, mesh.vertices_mm));
  for (const Face& face : mesh.faces) require(std::ranges::max(face) < mesh.vertices_mm.size());

  Timepoint timepoint{.date = parse_date(details.at("date").get<std::string>())};
  if (details.contains("confidence")) {
    Segmentation segmentation;
    details.at("confidence").get_to(segmentation.confidence);
    read_array(parts.at(prefix + "labels"), segmentation.labels);
    require(segmentation.labels.size() == mesh.faces.size());
    timepoint.segmentation = std::make_shared<const Segmentation>(std::move(segmentation));
  }
  if (details.contains("tooth_notes")) {
    Corrections corrections{.notes = details.at("tooth_notes")};
    read_array(parts.at(prefix + "marks"), corrections.marks.bits);
    require(fits(corrections.marks.bits, mesh.faces));
    timepoint.corrections = std::make_shared<const Corrections>(std::move(corrections));
  }
  timepoint.scan = std::make_shared<const Scan>(std::move(scan));
  return timepoint;
}

void check_results(const Case& loaded) {
  const auto require_pre_faces = [&](const std::vector<Index>& faces) {
    for (const Index face : faces) require(face < loaded.pre().scan->surface.faces.size());
  };
  require(loaded.timepoints.size() < 2 || std::max(loaded.pre_index, loaded.post_index) < loaded.timepoints.size());
  require_pre_faces(loaded.settings.painted_faces);
  if (!loaded.comparison) return;
  require(loaded.pre().segmentation && loaded.post().segmentation);
  require_pre_faces(loaded.comparison->superimposition.region_faces);
  for (const auto& [tooth, result] : loaded.comparison->teeth)
    require(!result.motion || loaded.comparison->pre_arch.crowns.contains(tooth));
}

Case load_case(Parts& parts) {
  const json record = json::from_cbor(parts.at("case"));
  Case loaded{.patient_name = record.at("patient_name"),
              .patient_id = record.at("patient_id"),
              .synthetic = record.at("synthetic"),
              .pre_index = record.at("pre_index"),
              .post_index = record.at("post_index"),
              .settings = record.at("settings"),
              .model_version = record.at("model_version"),
              .notes = record.at("notes")};
  for (const json& details : record.at("scans"))
    loaded.timepoints.push_back(load_timepoint(details, scan_prefix(loaded.timepoints.size()), parts));
  if (record.contains("comparison"))
    loaded.comparison = std::make_shared<const Comparison>(record.at("comparison").get<Comparison>());
  if (record.contains("approval")) {
    const json& approval = record.at("approval");
    loaded.approval = Approval{approval.at("name"), time_from(approval.at("unix_time"))};
  }
  if (record.value("at_tips", false)) loaded.reference_point = ReferencePoint::tip;
  if (record.contains("history")) load_history(record, parts, loaded);
  check_results(loaded);
  return loaded;
}

Parts parts_except_scans(const Case& patient_case) {
  Parts parts;
  json record{{"program_version", program_version()},  {"patient_name", patient_case.patient_name},
              {"patient_id", patient_case.patient_id}, {"synthetic", patient_case.synthetic},
              {"pre_index", patient_case.pre_index},   {"post_index", patient_case.post_index},
              {"settings", patient_case.settings},     {"model_version", patient_case.model_version},
              {"notes", patient_case.notes},           {"scans", json::array()}};
  for (const Timepoint& timepoint : patient_case.timepoints)
    record["scans"].push_back(store_timepoint(timepoint, scan_prefix(record["scans"].size()), parts));
  if (patient_case.comparison) record["comparison"] = *patient_case.comparison;
  if (const auto& approval = patient_case.approval)
    record["approval"] = {{"name", approval->name}, {"unix_time", approval->time.time_since_epoch().count()}};
  record["at_tips"] = patient_case.reference_point == ReferencePoint::tip;
  store_history(patient_case, record, parts);
  json::to_cbor(record, parts["case"]);  // Unlike JSON text, CBOR can hold an infinite uncertainty.
  return parts;
}

}  // namespace

OpenedCase open_case(const std::filesystem::path& path) {
  StoredParts stored = read_parts(path);
  try {
    return {load_case(stored.parts), stored.revision};
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    throw damaged_case_error(path, "its parts do not fit together");
  }
}

CaseRevision save_case(const Case& patient_case, const std::filesystem::path& path,
                       std::optional<CaseRevision> last_seen) {
  Parts parts = parts_except_scans(patient_case);
  for (std::size_t index = 0; index < patient_case.timepoints.size(); ++index)
    store_scan(*patient_case.timepoints[index].scan, scan_prefix(index), parts);
  return write_parts(parts, path, last_seen);
}

CaseRevision save_case_except_scans(const Case& patient_case, const std::filesystem::path& path,
                                    CaseRevision last_seen) {
  return write_parts(parts_except_scans(patient_case), path, last_seen, "scan/");
}

}  // namespace palatrace
