#pragma once

#include <functional>
#include <thread>

#include "core/dataset/patient_split.hpp"
#include "core/network/device.hpp"
#include "core/network/training/learning_curve.hpp"

namespace palatrace {

struct TrainingStatus {
  std::string network;
  CurvePoint losses;
  int step_count;
  double vector_error_mm;  ///< Of the offsets or the positions.
};

struct TrainingJob {
  std::filesystem::path configuration;  ///< A JSON list of networks and their schedules, as models/training.json.
  Dataset dataset;
  std::filesystem::path model_folder;
  std::filesystem::path base_folder;  ///< A model to start from, or empty.
  SplitRule split;
  Device device = Device::automatic;
  int thread_count = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  std::function<void(const std::string&)> on_notice = [](const std::string&) {};
  std::function<void(const TrainingStatus&)> on_checkpoint = [](const TrainingStatus&) {};
};

/// Trains each network in turn. One that has a checkpoint in the model's folder goes on from there.
void train(const TrainingJob& job);

}  // namespace palatrace
