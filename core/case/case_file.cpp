#include "core/case/case_file.hpp"

#include <bit>

#include "core/base/installation.hpp"
#include "core/case/dates.hpp"
#include "core/case/storage/part_store.hpp"
#include "core/case/storage/result_encoding.hpp"

namespace palatrace {
namespace {

using nlohmann::json;

static_assert(std::endian::native == std::endian::little && sizeof(Vec3) == 3 * sizeof(double) && sizeof(FaceRun) == 8);

template <typename Item>
std::string array_bytes(const std::vector<Item>& items) {
  const auto* start = reinterpret_cast<const char*>(items.data());
  return {start, start + items.size() * sizeof(Item)};
}

void require(bool condition) {
  if (!condition) throw std::invalid_argument("parts that do not fit together");
}

template <typename Item>
void read_array(const std::string& bytes, std::vector<Item>& items) {
  require(bytes.size() % sizeof(Item) == 0);
  items.resize(bytes.size() / sizeof(Item));
  std::ranges::copy(bytes, reinterpret_cast<char*>(items.data()));
}

/// The repaired surface is kept beside the original, so that labels still fit when a later reader orders faces anew.
void for_each_array(auto& scan, const auto& visit) {
  visit("vertices", scan.surface.vertices_mm);
  visit("faces", scan.surface.faces);
  visit("file_labels", scan.labels);
  visit("vertex_colours", scan.appearance.vertex_colours);
  visit("face_colours", scan.appearance.face_colours);
  visit("texture_points", scan.appearance.texture_points);
}

std::chrono::sys_seconds time_from(const json& unix_time) {
  return std::chrono::sys_seconds(std::chrono::seconds(unix_time.get<std::int64_t>()));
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

template <typename Value>
void store_change(json& record, const char* name, const std::optional<Change<Value>>& change) {
  if (change) record[name] = {{"before", change->before}, {"after", change->after}};
}

template <typename Value>
void load_change(const json& record, const char* name, std::optional<Change<Value>>& change) {
  if (!record.contains(name)) return;
  change = {record.at(name).at("before").get<Value>(), record.at(name).at("after").get<Value>()};
}

void for_each_scan_change(auto& delta, const auto& visit) {
  visit("confidence", delta.confidence);
  visit("tooth_notes", delta.notes);
}

void for_each_case_change(auto& edit, const auto& visit) {
  visit("reference", edit.reference);
  visit("hand_matches", edit.hand_matches);
  visit("model_version", edit.model_version);
}

void store_edit(const Edit& edit, std::string& bytes) {
  const auto binary = [](const FaceDelta& runs) {
    const std::string run_bytes = array_bytes(runs);
    return json::binary({run_bytes.begin(), run_bytes.end()});
  };
  json record{{"kind", std::to_underlying(edit.title.kind)},
              {"scan", edit.title.scan},
              {"teeth", edit.title.teeth},
              {"unix_time", edit.time.time_since_epoch().count()},
              {"scans", json::array()}};
  for (const ScanDelta& delta : edit.scans) {
    json details{{"scan", delta.scan}, {"labels", binary(delta.labels)}, {"marks", binary(delta.marks)}};
    for_each_scan_change(delta, [&](const char* name, const auto& change) { store_change(details, name, change); });
    record["scans"].push_back(std::move(details));
  }
  for_each_case_change(edit, [&](const char* name, const auto& change) { store_change(record, name, change); });
  json::to_cbor(record, bytes);
}

std::size_t labelled_face_count(const Case& loaded, std::size_t scan) {
  require(loaded.timepoints.at(scan).segmentation != nullptr);
  return loaded.timepoints[scan].scan->surface.faces.size();
}

void check_hand_matches(const Case& loaded, const std::vector<HandMatch>& matches) {
  for (const HandMatch& match : matches) {
    require(!match.faces.empty());
    for (const auto& faces : match.faces) {
      for (const std::size_t side : {0, 1}) require(faces[side] < labelled_face_count(loaded, match.scans[side]));
    }
  }
}

Edit load_edit(const json& record, const Case& loaded) {
  Edit edit{{static_cast<EditKind>(record.at("kind").get<std::uint8_t>()), record.at("scan"), record.at("teeth")},
            time_from(record.at("unix_time"))};
  require(edit.title.kind <= EditKind::relabel && edit.title.scan < loaded.timepoints.size());
  for (const json& details : record.at("scans")) {
    ScanDelta& delta = edit.scans.emplace_back(ScanDelta{details.at("scan")});
    const std::size_t face_count = labelled_face_count(loaded, delta.scan);
    for (const auto& [name, runs] : {std::pair("labels", &delta.labels), std::pair("marks", &delta.marks)}) {
      const json::binary_t& bytes = details.at(name).get_binary();
      read_array({bytes.begin(), bytes.end()}, *runs);
      for (const FaceRun& run : *runs) require(std::size_t{run.first} + run.count <= face_count);
    }
    for_each_scan_change(delta, [&](const char* name, auto& change) { load_change(details, name, change); });
  }
  for_each_case_change(edit, [&](const char* name, auto& change) { load_change(record, name, change); });
  if (edit.hand_matches) {
    check_hand_matches(loaded, edit.hand_matches->before);
    check_hand_matches(loaded, edit.hand_matches->after);
  }
  return edit;
}

std::string edit_part(std::size_t index) { return "edit/" + std::to_string(index); }

void load_corrections(const json& record, const Parts& parts, Case& loaded) {
  if (record.at("at_tips").get<bool>()) loaded.reference_point = ReferencePoint::tip;
  record.at("hand_matches").get_to(loaded.hand_matches);
  check_hand_matches(loaded, loaded.hand_matches);
  const json& history = record.at("history");
  loaded.history = {.done_count = history.at("done"), .withheld = history.at("withheld")};
  for (std::size_t index = 0; index < history.at("count").get<std::size_t>(); ++index) {
    loaded.history.edits.push_back(
        std::make_shared<const Edit>(load_edit(json::from_cbor(parts.at(edit_part(index))), loaded)));
  }
  require(loaded.history.done_count <= loaded.history.edits.size());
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
  if (record.contains("history")) load_corrections(record, parts, loaded);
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
  const History& history = patient_case.history;
  record["at_tips"] = patient_case.reference_point == ReferencePoint::tip;
  record["hand_matches"] = patient_case.hand_matches;
  record["history"] = {{"count", history.edits.size()}, {"done", history.done_count}, {"withheld", history.withheld}};
  for (std::size_t index = 0; index < history.edits.size(); ++index)
    store_edit(*history.edits[index], parts[edit_part(index)]);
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
