#pragma once

#include <filesystem>
#include <memory>

#include "core/network/device.hpp"
#include "core/network/tasks.hpp"

namespace palatrace {

/// A trained network, ready to predict from several threads at once.
class Network {
 public:
  /// Throws ReadError for a wrong or damaged file.
  Network(const std::filesystem::path& model_folder, Task task, Device device);
  ~Network();

  /// Runs images of one size as a batch, on the calling thread. Labelling gives its classes as probabilities.
  [[nodiscard]] std::vector<Image> predict(std::span<const Image> inputs) const;

  /// A checksum of the weights.
  [[nodiscard]] std::uint32_t fingerprint() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace palatrace
