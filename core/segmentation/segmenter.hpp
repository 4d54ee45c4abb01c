#pragma once

#include <filesystem>
#include <memory>

#include "core/base/installation.hpp"
#include "core/base/progress.hpp"
#include "core/network/device.hpp"
#include "core/segmentation/segmentation.hpp"

namespace palatrace {

class Network;

/// Labels the teeth and rugae of an upper jaw in any pose. One may serve several threads at once.
class Segmenter {
 public:
  /// Throws ReadError for a wrong or damaged model, and Error when `Device::cuda` cannot be had.
  explicit Segmenter(const std::filesystem::path& model_folder = shipped_model_folder(),
                     Device device = Device::automatic);

  /// `surface` must be welded. Throws UnmeasurableError for a lower jaw, or for what is no dental arch.
  [[nodiscard]] Segmentation segment(const Mesh& surface, const Progress& progress = {}) const;

  /// Tells one set of weights from another, for reports.
  [[nodiscard]] std::string model_version() const;

 private:
  std::shared_ptr<const Network> orientation_;
  std::shared_ptr<const Network> labelling_;
};

}  // namespace palatrace
