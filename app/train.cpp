#include <format>
#include <iostream>

#include "app/model_commands.hpp"

namespace palatrace {

void run_train(TrainingJob job) {
  job.on_checkpoint = [](const TrainingStatus& status) {
    std::cout << std::format("{} step {}/{}: class loss {:.4f}, position error {:.3f} mm\n", status.network,
                             status.step, status.step_count, status.class_loss, status.vector_loss)
              << std::flush;
  };
  train(job);
}

}  // namespace palatrace
