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
  virtual ~LabelledPixels() = default;

  /// A column for each mixture.
  [[nodiscard]] virtual Eigen::MatrixXf mix(const PixelMixtures& mixtures) const = 0;
};

/// A trained network, ready to predict from several threads at once. A GPU that fails throws GpuError.
class Network {
 public:
  virtual ~Network() = default;

  /// For the orientation network. Runs images of one size as a batch, on the calling thread.
  [[nodiscard]] virtual std::vector<Image> predict(std::span<const Image> inputs) const = 0;

  /// For the labelling network. `colours` may be empty.
  [[nodiscard]] virtual std::unique_ptr<const LabelledPixels> label_pixels(std::span<const View> views,
                                                                           const Mesh& mesh,
                                                                           const VertexColours& colours) const = 0;

  [[nodiscard]] virtual bool reads_colour() const = 0;

  /// A checksum of the weights.
  [[nodiscard]] virtual std::uint32_t fingerprint() const = 0;
};

}  // namespace palatrace
