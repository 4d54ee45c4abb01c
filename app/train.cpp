#include <format>
#include <iostream>
#include <thread>

#include "app/commands.hpp"
#include "core/network/training/training.hpp"

namespace palatrace {

void add_train_command(CLI::App& app) {
  auto job = std::make_shared<TrainingJob>();
  job->thread_count = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  job->on_checkpoint = [](const TrainingStatus& status) {
    std::cout << std::format("{} step {}/{}: class loss {:.4f}, position error {:.3f} mm\n", status.network,
                             status.step, status.step_count, status.class_loss, status.vector_loss)
              << std::flush;
  };
  CLI::App* command =
      app.add_subcommand("train", "Train a model on labelled scans. Run it again to go on after a stop.");
  command
      ->add_option("FOLDERS", job->scan_folders, "Folders of labelled PLY files: upper jaws, and lower ones to refuse")
      ->required();
  command->add_option("-c,--config", job->configuration, "The networks and their schedules, as models/training.json")
      ->required();
  command->add_option("-o,--output", job->model_folder, "The folder for the model and its checkpoints")->required();
  command->add_option("--threads", job->thread_count, "Processor threads")->check(CLI::Range(1, 1024));
  command->callback([job] { train(*job); });
}

}  // namespace palatrace
