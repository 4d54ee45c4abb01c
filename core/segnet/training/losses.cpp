#include "core/segnet/training/losses.hpp"

#include <ATen/Functions.h>
#include <ATen/TensorOperators.h>

namespace palatrace {

Losses losses(const SegNet& network, const Batch& batch, const at::TensorOptions& options, bool training) {
  const auto on_device = [&](const auto& values) { return at::tensor(values).to(options.device()); };
  const at::Tensor features = network.features(stacked(batch.inputs).to(options), training);
  const at::Tensor outputs = network.outputs(features.flatten(0, 2).index_select(0, on_device(batch.pixels)));
  const at::Tensor classes = on_device(batch.classes);
  const at::Tensor vectors = on_device(batch.vectors).view({-1, 3});

  if (network.shape.task == Task::orientation) {
    using namespace orientation_task;
    const at::Tensor error = (outputs.narrow(1, position_channel, 3) - vectors).abs().mean(1);
    // The error is learned beside the position, so that a view from a useless side says so.
    const at::Tensor log_error = outputs.select(1, log_error_channel);
    const at::Tensor calibration = (error.detach() * (-log_error).exp() + log_error).mean();
    const at::Tensor jaw =
        at::binary_cross_entropy_with_logits(outputs.select(1, lower_jaw_channel), classes.to(at::kFloat));
    return {(error + 0.05).log().mean() + 0.2 * calibration + jaw, jaw.item<double>(),
            error.mean().item<double>() * position_unit_mm};
  }
  using namespace labelling_task;
  const at::Tensor log_probabilities = outputs.narrow(1, 0, class_count).log_softmax(1);
  const at::Tensor class_loss = at::nll_loss(log_probabilities, classes, {}, at::Reduction::Mean, gum_or_rugae_class);
  const at::Tensor on_tooth = (classes >= first_tooth_class).to(at::kFloat);
  // Doubt about a tooth's number must not blur its outline, so tooth against gum is scored on its own too.
  const at::Tensor soft_tissue = log_probabilities.narrow(1, 0, first_tooth_class).exp().sum(1).clamp(1e-6, 1 - 1e-6);
  const at::Tensor outline_loss = at::binary_cross_entropy(soft_tissue, 1 - on_tooth);
  const at::Tensor offset_error =
      ((outputs.narrow(1, offset_channel, 3) - vectors).abs().mean(1) * on_tooth).sum() / (on_tooth.sum() + 1);
  return {class_loss + outline_loss + 1.5 * offset_error, class_loss.item<double>(),
          offset_error.item<double>() * offset_unit_mm};
}

}  // namespace palatrace
