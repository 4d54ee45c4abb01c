#include <iostream>

#include "app/result_files.hpp"
#include "core/base/timings.hpp"
#include "core/case/case_file.hpp"
#include "core/case/deidentify.hpp"
#include "core/case/export_guard.hpp"
#include "core/case/exports.hpp"
#include "core/case/mesh_exports.hpp"

namespace palatrace {
namespace {

Case open_analysed_case(const std::filesystem::path& path) {
  const StageTimer timer("open case");
  Case patient_case = open_case(path).contents;
  if (!patient_case.comparison)
    throw Error(path_text(path) + ": it holds no results. Open it in the window, analyse it and save it.");
  return patient_case;
}

}  // namespace

void run_report(const std::filesystem::path& case_file, const ResultOptions& results) {
  check_result_paths(results, std::array{case_file});
  const Case patient_case = open_analysed_case(case_file);
  OutputFiles files;
  add_result_files(files, patient_case, results);
  files.commit();
  std::cout << movement_text(patient_case, results.table_numbering());
}

void run_export(const std::filesystem::path& case_file, const std::filesystem::path& folder) {
  const Case patient_case = open_analysed_case(case_file);
  const StageTimer timer("write meshes");
  create_folder(folder);
  OutputFiles files;
  for (const auto& [name, bytes] : mesh_exports(patient_case)) {
    check_export_path(folder / name, patient_case);
    files.add(folder / name, bytes);
  }
  files.commit();
}

void run_deidentify(const std::filesystem::path& case_file, const std::filesystem::path& copy) {
  check_export_path(copy, std::array{case_file});
  save_case(deidentified(open_case(case_file).contents), copy);
  std::cout << "The copy still holds the teeth and rugae, which can identify a person.\n";
}

}  // namespace palatrace
