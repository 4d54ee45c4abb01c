#include <format>
#include <future>
#include <iostream>

#include "app/analyser.hpp"
#include "app/result_files.hpp"
#include "app/slashed_numbers.hpp"
#include "core/base/timings.hpp"
#include "core/case/case_file.hpp"
#include "core/case/export_guard.hpp"
#include "core/case/exports.hpp"
#include "core/case/study_list.hpp"
#include "core/io/csv.hpp"

namespace palatrace {
namespace {

class Batch {
 public:
  explicit Batch(const BatchRequest& request) : request_(request), analyser_(request.analysis, request.numbering) {
    add_row("case", movement_headings());
  }

  /// Analyses and saves a new case in the background. For any other, the future is empty. Throws only when the model
  /// cannot be loaded, which is no fault of one case and should stop the study.
  std::future<Case> start(const StudyCase& entry) {
    if (!entry.problem.empty() || holds_case(case_file(entry))) return {};
    analyser_.load_model();
    return std::async(std::launch::async, [this, &entry] { return analyse(entry); });
  }

  /// Adds the case's rows to the cohort table, and returns how it went in words. Throws for a failed case.
  std::string finish(const StudyCase& entry, std::future<Case> analysis) {
    if (!entry.problem.empty()) throw Error(entry.problem);
    const bool is_saved = !analysis.valid();
    const Case patient_case = is_saved ? resume(entry) : analysis.get();
    write_missing_results(patient_case, case_file(entry).parent_path());
    for (CsvRow& row : movement_cells(patient_case, request_.numbering)) add_row(entry.name, std::move(row));
    return is_saved ? "already done" : "done";
  }

  void add_failure(const StudyCase& entry, const std::string& reason) {
    CsvRow row;
    for (const std::string& heading : movement_headings())
      row.push_back(heading == "status" ? "failed" : heading == "reason" ? inert_text(reason) : "");
    add_row(entry.name, std::move(row));
  }

  [[nodiscard]] std::string cohort_csv() const { return csv_bytes(rows_); }

 private:
  [[nodiscard]] std::filesystem::path case_file(const StudyCase& entry) const {
    return (request_.folder / path_from_text(entry.folder_name) / "case") += case_extension;
  }

  Case analyse(const StudyCase& entry) {
    Case patient_case = case_from_files(std::array{entry.pre, entry.post});
    patient_case.patient_id = entry.name;
    patient_case.timepoints[0].date = entry.pre_date;
    patient_case.timepoints[1].date = entry.post_date;
    print_notices(patient_case);
    analyser_.analyse(patient_case);
    const StageTimer timer("save case");
    create_folder(case_file(entry).parent_path());
    save_case(patient_case, case_file(entry));
    return patient_case;
  }

  /// A saved case may hold corrections, so one that no longer fits its row is reported, never replaced.
  [[nodiscard]] Case resume(const StudyCase& entry) const {
    Case saved = open_case(case_file(entry)).contents;
    if (!saved.comparison) {
      throw Error(path_text(case_file(entry)) +
                  ": it was saved in the middle of a correction. Finish that in the window, save it and run again.");
    }
    const auto is_of = [](const Timepoint& timepoint, const std::filesystem::path& scan,
                          const std::optional<Date>& date) {
      return (!date || timepoint.date == date) && timepoint.scan->source.bytes == read_file(scan);
    };
    if (!analyser_.matches(saved) || !is_of(saved.pre(), entry.pre, entry.pre_date) ||
        !is_of(saved.post(), entry.post, entry.post_date)) {
      throw Error(path_text(case_file(entry)) +
                  ": it was made from other scans, dates or options. Remove it to run the case again, or choose "
                  "another output folder.");
    }
    return saved;
  }

  /// Also those that a correction in the window has left out of date.
  void write_missing_results(const Case& patient_case, const std::filesystem::path& folder) const {
    const auto holds = [](const std::filesystem::path& path, const std::string& bytes) {
      return exists(path) && read_file(path) == bytes;
    };
    ResultOptions results{folder / "movement.json", folder / "movement.csv", folder / "report.pdf", request_.numbering};
    const bool is_current = holds(results.json, movement_json(patient_case)) &&
                            holds(results.csv, movement_csv(patient_case, request_.numbering));
    if (is_current && (!request_.pdf || exists(results.pdf))) return;
    if (!request_.pdf && !exists(results.pdf)) results.pdf.clear();
    check_result_paths(results, std::array{request_.list});
    OutputFiles files;
    add_result_files(files, patient_case, results);
    files.commit();
  }

  void add_row(const std::string& case_name, CsvRow row) {
    row.insert(row.begin(), inert_text(case_name));
    rows_.push_back(std::move(row));
  }

  BatchRequest request_;
  Analyser analyser_;
  std::vector<CsvRow> rows_;
};

}  // namespace

void run_batch(const BatchRequest& request) {
  const Share shard = parse_share("--shard", request.shard, 1);
  Batch batch(request);
  const std::vector<StudyCase> cases = read_study_list(request.list, request.analysis.date_order);
  const auto table = request.folder /
                     (shard.count == 1 ? "cohort.csv" : std::format("cohort-{}-of-{}.csv", shard.number, shard.count));
  check_export_path(table, std::array{request.list});
  create_folder(request.folder);

  std::size_t failures = 0;
  const std::size_t first = shard.number - 1;
  const auto start = [&](std::size_t index) {
    return index < cases.size() ? batch.start(cases[index]) : std::future<Case>();
  };
  // Two cases run at once, so that one uses the cores that the other's serial steps leave idle.
  std::future<Case> next = start(first);
  for (std::size_t index = first; index < cases.size(); index += shard.count) {
    std::future<Case> analysis = std::exchange(next, start(index + shard.count));
    const StudyCase& entry = cases[index];
    const std::string place = std::format("[{}/{}] {}: ", index + 1, cases.size(), entry.name);
    try {
      std::cout << place + batch.finish(entry, std::move(analysis)) << '\n' << std::flush;
    } catch (const std::exception& error) {
      ++failures;
      batch.add_failure(entry, error.what());
      std::println(std::cerr, "{}failed: {}", place, error.what());
    }
  }
  write_file(table, batch.cohort_csv());
  if (failures > 0) {
    throw Error(std::format(
        "{}: {} of its cases failed, for the reasons above. Mend them and run again; finished cases are kept.",
        path_text(request.list), failures));
  }
}

}  // namespace palatrace
