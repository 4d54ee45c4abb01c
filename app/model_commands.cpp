#include "app/model_commands.hpp"

#include "app/options.hpp"

namespace palatrace {
namespace {

void add_train_command(CLI::App& app) {
  const auto job = std::make_shared<TrainingJob>();
  CLI::App& command = *app.add_subcommand("train", "Train a model on labelled scans, and resume where it stopped");
  command.add_option("FOLDERS", job->scan_folders, "Of labelled PLY files: upper jaws, and lower ones to refuse")
      ->required()
      ->type_name("PATH");
  add_required_path(command, "-c,--config", job->configuration, "Networks and schedules, as in models/training.json");
  add_required_path(command, "-o,--output", job->model_folder, "The folder for the model and its checkpoints");
  command.add_option("--threads", job->thread_count, "Processor threads")->check(CLI::Range(1, 1024));
  add_device_option(command, job->device);
  command.callback([job] { run_train(*job); });
}

void add_evaluate_command(CLI::App& app) {
  const auto request = std::make_shared<EvaluateRequest>();
  CLI::App& command = *app.add_subcommand("evaluate", "Score a model against the labels of scans that it never saw");
  command.add_option("SCANS", request->scans, "Labelled upper jaws")->required()->type_name("PATH");
  add_model_options(command, request->model);
  command.callback([request] { run_evaluate(*request); });
}

}  // namespace

void add_model_commands(CLI::App& app) {
  add_train_command(app);
  add_evaluate_command(app);
}

}  // namespace palatrace
