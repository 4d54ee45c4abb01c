#pragma once

#include <filesystem>
#include <memory>

#include "core/network/device.hpp"
#include "core/network/tasks.hpp"

namespace palatrace {

/// Weighted means of pixels: mean i is made of the entries from `starts[i]` up to the next start.
struct PixelMixtures {
  std::vector<std::int64_t> starts;
  std::vector<std::int64_t> pixels;
  std::vector<float> weights;
};

/// The labelling network's outputs for the pixels that show the mesh, numbered through all views. They stay on the
/// network's device. Each is the class probabilities, and then the way to the crown's centre along the mesh's axes, in
/// millimetres, times the probability of a tooth.
class LabelledPixels {
 public:
  /// A column for each mixture.
  [[nodiscard]] Eigen::MatrixXf mix(const PixelMixtures& mixtures) const;

 private:
  friend class Network;
  struct Rows;
  std::shared_ptr<const Rows> rows_;
};

/// A trained network, ready to predict from several threads at once. A GPU that fails throws GpuError.
class Network {
 public:
  /// Throws ReadError for a wrong or damaged file. The orientation network stays on the processor, in single precision.
  Network(const std::filesystem::path& model_folder, Task task, Device device);
  ~Network();

  /// For the orientation network. Runs images of one size as a batch, on the calling thread.
  [[nodiscard]] std::vector<Image> predict(std::span<const Image> inputs) const;

  /// For the labelling network. `colours` may be empty.
  [[nodiscard]] LabelledPixels label_pixels(std::span<const View> views, const Mesh& mesh,
                                            const VertexColours& colours) const;

  [[nodiscard]] bool reads_colour() const;

  /// A checksum of the weights.
  [[nodiscard]] std::uint32_t fingerprint() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace palatrace
