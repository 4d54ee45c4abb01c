#pragma once

#include <filesystem>
#include <functional>
#include <thread>
#include <vector>

#include "core/network/device.hpp"

namespace palatrace {

struct TrainingStatus {
  std::string network;
  int step;
  int step_count;
  double class_loss;   ///< Cross-entropy of the classes, or of the jaw.
  double vector_loss;  ///< Mean error of the offsets or the positions, in millimetres.
};

struct TrainingJob {
  std::filesystem::path configuration;  ///< A JSON list of networks and their schedules, as models/training.json.
  std::vector<std::filesystem::path> scan_folders;
  std::filesystem::path model_folder;
  Device device = Device::automatic;
  int thread_count = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  std::function<void(const TrainingStatus&)> on_checkpoint;
};

/// Trains each network in turn. One that has a checkpoint in the model's folder goes on from there.
void train(const TrainingJob& job);

}  // namespace palatrace
