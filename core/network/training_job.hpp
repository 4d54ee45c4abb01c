#pragma once

#include <functional>
#include <optional>
#include <thread>

#include "core/dataset/patient_split.hpp"
#include "core/network/device.hpp"

namespace palatrace {

/// Cross-entropy of the classes, or of the jaw.
struct CurvePoint {
  int step;
  double training_loss;  ///< The mean since the point before.
  std::optional<double> validation_loss;
};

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

}  // namespace palatrace
