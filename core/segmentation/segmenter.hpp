#pragma once

#include <filesystem>
#include <future>
#include <memory>

#include "core/base/installation.hpp"
#include "core/base/progress.hpp"
#include "core/network/device.hpp"
#include "core/segmentation/segmentation.hpp"

namespace palatrace {

struct CoarseArch;
struct Scan;

/// Labels the teeth and rugae of an upper jaw in any pose. One may serve several threads at once.
class Segmenter {
 public:
  /// Throws ReadError for a wrong or damaged model, and GpuError when `Device::cuda` cannot be had.
  explicit Segmenter(const std::filesystem::path& model_folder = shipped_model_folder(),
                     Device device = Device::automatic);

  /// Returns at once, so that scans can be read and decimated meanwhile. Any later call may throw as the constructor
  /// does.
  static Segmenter in_background(const std::filesystem::path& model_folder, Device device);
  void wait_until_loaded() const;

  /// `surface` must be welded. Throws UnmeasurableError for a lower jaw, or for what is no dental arch.
  [[nodiscard]] Segmentation segment(const Mesh& surface, const Progress& progress = {}) const;

  /// The same, with the scan's colours for a model that reads them.
  [[nodiscard]] Segmentation segment(const Scan& scan, const Progress& progress = {}) const;

  /// What the labelling network alone makes of its views: for each pixel that shows the mesh, its face and its label.
  [[nodiscard]] std::vector<std::pair<Index, Label>> label_views(const CoarseArch& scan) const;

  /// A sentence for the user once `Device::automatic` has had to leave the GPU. Otherwise empty.
  [[nodiscard]] std::string device_notice() const;

  /// Tells one set of weights from another, for reports.
  [[nodiscard]] std::string model_version() const;

 private:
  struct State;
  explicit Segmenter(std::shared_future<std::shared_ptr<State>> state) : state_(std::move(state)) {}
  [[nodiscard]] State& state() const;

  std::shared_future<std::shared_ptr<State>> state_;
};

}  // namespace palatrace
