#pragma once

#include "app/requests.hpp"
#include "core/dataset/patient_split.hpp"
#include "core/network/training_job.hpp"

namespace CLI {
class App;
}

namespace palatrace {

/// The commands for those who make their own model.
void add_model_commands(CLI::App& app);

struct LabelledInput {
  std::vector<std::filesystem::path> places;
  std::filesystem::path palette;

  /// Tells the user of meshes that were passed over.
  [[nodiscard]] Dataset find() const;
};

struct TrainRequest {
  LabelledInput input;
  TrainingJob job;
  std::string preset;
  std::string split;  ///< As in "80/10/10".
  std::string fold;   ///< As in "2/5".
};
void run_train(TrainRequest request);

struct EvaluateRequest {
  LabelledInput input;
  ModelOptions model;
  std::filesystem::path folder;
  int hard_cases_per_scan = 0;
  bool with_training_patients = false;
};
void run_evaluate(const EvaluateRequest& request);

struct ViewsRequest {
  LabelledInput input;
  std::filesystem::path folder;
  int count = 100;
  int size_px = 512;
  std::uint32_t seed = 1;
};
void run_views(const ViewsRequest& request);

}  // namespace palatrace
