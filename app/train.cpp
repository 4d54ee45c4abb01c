#include <format>
#include <iostream>

#include "app/model_commands.hpp"

#include "app/slashed_numbers.hpp"
#include "core/network/engine.hpp"

namespace palatrace {
namespace {

SplitRule split_rule(const TrainRequest& request) {
  if (!request.fold.empty()) {
    const auto [fold, fold_count] = parse_share("--fold", request.fold, 2);
    return {.fold = fold, .fold_count = fold_count};
  }
  if (request.split.empty()) return {};
  const std::vector<int> parts = slashed_numbers(request.split);
  if (parts.size() != 3 || std::ranges::min(parts) < 0 || parts[0] + parts[1] + parts[2] != 100)
    throw UsageError("--split " + request.split +
                     " is not understood. Give three percentages that add up to 100, as in 80/10/10.");
  return {parts[1], parts[2]};
}

}  // namespace

void run_train(TrainRequest request) {
  TrainingJob& job = request.job;
  if (job.base_folder == "shipped") job.base_folder = shipped_model_folder();
  if (request.preset.empty()) request.preset = job.base_folder.empty() ? "training" : "fine-tuning";
  if (job.configuration.empty()) job.configuration = shipped_model_folder() / (request.preset + ".json");
  job.split = split_rule(request);
  job.dataset = request.input.find();
  job.on_notice = [](const std::string& notice) { std::cerr << notice << '\n'; };
  job.on_checkpoint = [](const TrainingStatus& status) {
    const auto& [step, training, validation] = status.losses;
    std::cout << std::format("{} step {}/{}: class loss {:.4f}{}, position error {:.3f} mm\n", status.network, step,
                             status.step_count, training,
                             validation ? std::format(" (validation {:.4f})", *validation) : "", status.vector_error_mm)
              << std::flush;
  };
  engine().train(job);
}

}  // namespace palatrace
