#pragma once

#include <filesystem>

#include "core/segnet/segnet.hpp"
#include "core/segnet/training/learning_curve.hpp"
#include "core/segnet/training/schedule.hpp"

namespace palatrace {

/// A network in training, with all that is needed to go on after a stop.
class Learner {
 public:
  /// From the checkpoint in `model_folder`, or else from the model in `base_folder`, or else from the schedule's seed.
  Learner(const Schedule& schedule, const std::filesystem::path& model_folder, const std::filesystem::path& base_folder,
          at::Device device);

  /// A step of AdamW along the gradients, which it clears. `step` counts from 1.
  void update(int step, double rate);

  /// Adds the point to the curve, and writes the weights, the curve and the checkpoint.
  void save(const CurvePoint& point, int step_count);

  [[nodiscard]] const SegNet& network() const { return network_; }
  [[nodiscard]] int saved_step() const { return curve_.empty() ? 0 : curve_.back().step; }

 private:
  [[nodiscard]] std::filesystem::path path_with(std::string_view extension) const;
  void resume();

  Schedule schedule_;
  std::filesystem::path weights_path_;
  SegNet network_;
  Tensors moments_;
  std::vector<CurvePoint> curve_;
};

}  // namespace palatrace
