#include <format>
#include <iostream>

#include "app/model_commands.hpp"
#include "core/evaluation/evaluation_text.hpp"
#include "core/io/files.hpp"

namespace palatrace {
namespace {

Dataset unseen_scans(const EvaluateRequest& request) {
  Dataset all = request.input.find();
  if (request.with_training_patients) return all;
  Dataset unseen = in_parts(all, read_split(request.model.folder), {Part::validation, Part::test});
  if (unseen.files.empty())
    throw UsageError(
        "The model's split.json lists every one of these patients under training. Give other scans, or --all.");
  if (unseen.files.size() < all.files.size())
    std::cerr << "Scans of the model's training patients, which were left out: "
              << all.files.size() - unseen.files.size() << '\n';
  return unseen;
}

void write_results(const Evaluation& evaluation, const std::filesystem::path& folder) {
  create_folder(folder);
  OutputFiles files;
  files.add(folder / "teeth.csv", teeth_csv(evaluation));
  files.add(folder / "classes.csv", classes_csv(evaluation.pixels));
  int rank = 0;
  for (const auto& [name, sheet] : evaluation.worst) {
    const std::string picture = std::format("worst-{}.png", ++rank);
    files.add(folder / picture, png_bytes(sheet));
    std::cout << picture << " shows " << name << '\n';
  }
  files.commit();
}

}  // namespace

void run_evaluate(const EvaluateRequest& request) {
  const Segmenter segmenter(request.model.folder, request.model.device);
  const auto print = [](const EvaluatedScan& scan) { std::cout << scan_line(scan) << std::flush; };
  const Evaluation evaluation = evaluate(unseen_scans(request), segmenter,
                                         {request.hard_cases_per_scan, request.folder.empty() ? 0U : 5U, print});
  if (const std::string notice = segmenter.device_notice(); !notice.empty()) std::cerr << notice << '\n';
  std::cout << summary_text(evaluation);
  if (!request.folder.empty()) write_results(evaluation, request.folder);
}

}  // namespace palatrace
