#include "app/result_files.hpp"

#include <format>

#include "app/window.hpp"
#include "core/base/timings.hpp"
#include "core/case/export_guard.hpp"
#include "core/case/exports.hpp"

namespace palatrace {

void check_result_paths(const ResultOptions& results, std::span<const std::filesystem::path> inputs,
                        const std::filesystem::path& case_file) {
  std::vector<std::filesystem::path> outputs;
  if (!case_file.empty()) outputs.push_back(case_file);
  for (const auto& output : {results.json, results.csv, results.pdf}) {
    if (output.empty()) continue;
    check_export_path(output, inputs);
    if (std::ranges::any_of(outputs, [&](const auto& other) { return is_same_file(output, other); })) {
      throw UsageError(path_text(output) + ": it is named for two outputs. Give each its own name.");
    }
    outputs.push_back(output);
  }
}

void add_result_files(OutputFiles& files, const Case& patient_case, const ResultOptions& results) {
  // All are made before any is written, for systems on which a file that is being written has a name.
  std::map<std::filesystem::path, std::string> made;
  const auto add = [&](const std::filesystem::path& path, std::string_view stage, const auto& make_bytes) {
    if (path.empty()) return;
    const StageTimer timer(stage);
    check_export_path(path, patient_case);
    made[path] = make_bytes();
  };
  add(results.json, "write tables", [&] { return movement_json(patient_case); });
  add(results.csv, "write tables", [&] { return movement_csv(patient_case, results.table_numbering()); });
  add(results.pdf, "write PDF", [&] { return report_bytes(patient_case, results.numbering); });
  for (const auto& [path, bytes] : made) files.add(path, bytes);
}

}  // namespace palatrace
