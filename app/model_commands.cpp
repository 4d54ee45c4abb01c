#include "app/model_commands.hpp"

#include <iostream>

#include "app/options.hpp"

namespace palatrace {
namespace {

void add_labelled_input(CLI::App& command, LabelledInput& input) {
  command
      .add_option("SCANS", input.places, "Labelled scans, or folders of them: PLY, VTP, or OBJ with Teeth3DS's JSON")
      ->required()
      ->type_name("PATH");
  command
      .add_option("--palette", input.palette,
                  "JSON that names each label's colour, for meshes whose colours are their labels")
      ->type_name("FILE");
}

void add_train_command(CLI::App& app) {
  const auto request = std::make_shared<TrainRequest>();
  TrainingJob& job = request->job;
  CLI::App& command = *app.add_subcommand("train", "Train a model on labelled scans, and resume where it stopped");
  add_labelled_input(command, request->input);
  add_required_path(command, "-o,--output", job.model_folder, "The folder for the model and its checkpoints");
  auto* configuration =
      command.add_option("-c,--config", job.configuration, "Networks and schedules, as in models/training.json")
          ->type_name("FILE");
  command
      .add_option("--preset", request->preset,
                  "One of the shipped configurations; fine-tuning is the default with --from")
      ->transform(CLI::IsMember({"training", "fine-tuning", "paper"}, CLI::ignore_case))
      ->excludes(configuration);
  command.add_option("--from", job.base_folder, "Fine-tune this model, or \"shipped\"")->type_name("FOLDER");
  auto* split =
      command.add_option("--split", request->split, "Percent of the patients for training, validation and the test")
          ->type_name("80/10/10");
  command.add_option("--fold", request->fold, "For cross-validation: keep the Ith of N groups of patients out")
      ->type_name("I/N")
      ->excludes(split);
  command.add_option("--threads", job.thread_count, "Processor threads")->check(CLI::Range(1, 1024));
  add_device_option(command, job.device);
  command.callback([request] { run_train(*request); });
}

void add_evaluate_command(CLI::App& app) {
  const auto request = std::make_shared<EvaluateRequest>();
  CLI::App& command = *app.add_subcommand("evaluate", "Score a model against the labels of scans that it never saw");
  add_labelled_input(command, request->input);
  command.add_option("-o,--output", request->folder, "A folder for tables, and for pictures of the worst scans")
      ->type_name("FOLDER");
  command
      .add_option("--hard", request->hard_cases_per_scan, "Score this many simulated hard cases of each scan instead")
      ->check(CLI::Range(1, 999));
  command.add_flag("--all", request->with_training_patients, "Also score the patients that the model was trained on");
  add_model_options(command, request->model);
  command.callback([request] { run_evaluate(*request); });
}

void add_views_command(CLI::App& app) {
  const auto request = std::make_shared<ViewsRequest>();
  CLI::App& command = *app.add_subcommand("views", "Write pairs of pictures and label images from labelled scans");
  add_labelled_input(command, request->input);
  add_required_path(command, "-o,--output", request->folder, "The folder to fill");
  command.add_option("--count", request->count, "Views of each scan")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  command.add_option("--size", request->size_px, "Pixels along each side")
      ->check(CLI::Range(16, 2048))
      ->capture_default_str();
  command.add_option("--seed", request->seed, "For the cameras and lights")->capture_default_str();
  command.callback([request] { run_views(*request); });
}

}  // namespace

Dataset LabelledInput::find() const {
  Dataset dataset = find_labelled_files(places, palette);
  if (dataset.unlabelled_count > 0)
    std::cerr << "Meshes with no labels beside them, which were left out: " << dataset.unlabelled_count << '\n';
  return dataset;
}

void add_model_commands(CLI::App& app) {
  add_train_command(app);
  add_evaluate_command(app);
  add_views_command(app);
}

}  // namespace palatrace
