#include <iostream>

#include "app/analyser.hpp"
#include "app/result_files.hpp"
#include "core/base/timings.hpp"
#include "core/case/case_file.hpp"
#include "core/case/export_guard.hpp"
#include "core/case/exports.hpp"

namespace palatrace {

void run_compare(const CompareRequest& request) {
  const auto pre_date = parse_date(request.pre_date, request.analysis.date_order);
  const auto post_date = parse_date(request.post_date, request.analysis.date_order);
  check_date_order(pre_date, post_date);
  Analyser analyser(request.analysis, request.results.table_numbering());
  const std::array inputs{request.pre, request.post, request.analysis.region};
  check_result_paths(request.results, inputs, request.save);
  if (!holds_case(request.save)) {
    check_export_path(request.save, inputs);
  } else if (!request.replace_case) {
    throw UsageError(
        path_text(request.save) +
        ": a case is already saved there, and may hold corrections. Choose another name, or add --replace.");
  }

  analyser.start_loading_model();
  Case patient_case = case_from_files(std::span(inputs).first(2));
  patient_case.patient_name = request.patient_name;
  patient_case.patient_id = request.patient_id;
  patient_case.timepoints[0].date = pre_date;
  patient_case.timepoints[1].date = post_date;
  print_notices(patient_case);
  analyser.analyse(patient_case);

  OutputFiles files;
  add_result_files(files, patient_case, request.results);
  if (!request.save.empty()) {
    const StageTimer timer("save case");
    save_case(patient_case, request.save);
  }
  files.commit();
  std::cout << movement_text(patient_case, request.results.table_numbering());
}

}  // namespace palatrace
