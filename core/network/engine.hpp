#pragma once

#include "core/network/network.hpp"
#include "core/network/training_job.hpp"

namespace palatrace {

/// All that needs LibTorch. That is slow to load, so core/segnet implements this in a module of its own.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Whether to try the GPU first. `automatic` does so in a build with CUDA.
  [[nodiscard]] virtual bool tries_gpu(Device device) const = 0;

  /// Throws ReadError for a wrong or damaged file. The orientation network stays on the processor, in single precision.
  [[nodiscard]] virtual std::unique_ptr<const Network> open_network(const std::filesystem::path& model_folder,
                                                                    Task task, Device device) const = 0;

  /// Trains each network in turn. One that has a checkpoint in the model's folder goes on from there.
  virtual void train(const TrainingJob& job) const = 0;
};

/// The first call loads the module.
const Engine& engine();

}  // namespace palatrace
