#pragma once

#include "app/requests.hpp"
#include "core/network/training/training.hpp"

namespace CLI {
class App;
}

namespace palatrace {

/// The commands for those who make their own model.
void add_model_commands(CLI::App& app);

void run_train(TrainingJob job);

struct EvaluateRequest {
  std::vector<std::filesystem::path> scans;
  ModelOptions model;
};
void run_evaluate(const EvaluateRequest& request);

}  // namespace palatrace
