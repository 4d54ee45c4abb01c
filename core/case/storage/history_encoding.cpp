#include "core/case/storage/history_encoding.hpp"

#include "core/case/storage/part_bytes.hpp"
#include "core/case/storage/result_encoding.hpp"

namespace palatrace {
namespace {

using nlohmann::json;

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

}  // namespace

void store_history(const Case& patient_case, json& record, Parts& parts) {
  const History& history = patient_case.history;
  record["hand_matches"] = patient_case.hand_matches;
  record["history"] = {{"count", history.edits.size()}, {"done", history.done_count}, {"withheld", history.withheld}};
  for (std::size_t index = 0; index < history.edits.size(); ++index)
    store_edit(*history.edits[index], parts[edit_part(index)]);
}

void load_history(const json& record, const Parts& parts, Case& loaded) {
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

}  // namespace palatrace
