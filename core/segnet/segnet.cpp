#include "core/segnet/segnet.hpp"

#include <ATen/Functions.h>
#include <ATen/TensorOperators.h>

#include <format>

namespace palatrace {
namespace {

constexpr std::array convolutions_in_stage{2, 2, 3, 3, 3};
constexpr int last_stage = 4;
constexpr double batch_norm_epsilon = 1e-5;

std::string encoder_name(int stage, int layer) { return std::format("encoder.{}.{}", stage, layer); }
std::string decoder_name(int stage, int layer) { return std::format("decoder.{}.{}", stage, layer); }

/// One pass through a network.
struct Pass {
  const Tensors& tensors;
  bool training;
  at::ScalarType precision;

  [[nodiscard]] at::Tensor get(const std::string& name) const { return tensors.at(name).to(precision); }

  [[nodiscard]] at::Tensor convolve(const at::Tensor& x, const std::string& name) const {
    if (tensors.contains(name + ".bias"))
      return at::conv2d(x, get(name + ".weight"), get(name + ".bias"), 1, 1).relu_();
    return at::batch_norm(at::conv2d(x, get(name + ".weight"), {}, 1, 1), tensors.at(name + ".scale"),
                          tensors.at(name + ".shift"), tensors.at(name + ".running_mean"),
                          tensors.at(name + ".running_variance"), training, 0.03, batch_norm_epsilon, true)
        .relu_();
  }

  [[nodiscard]] at::Tensor attend(const at::Tensor& x) const {
    const auto perceptron = [&](const at::Tensor& pooled) {
      return at::linear(at::linear(pooled, get("attention.squeeze")).relu(), get("attention.excite"));
    };
    const at::Tensor by_channel =
        x * (2 * (perceptron(x.mean({2, 3})) + perceptron(x.amax({2, 3}))).sigmoid()).unsqueeze(2).unsqueeze(3);
    const at::Tensor summary = at::cat({by_channel.mean(1, true), by_channel.amax(1, true)}, 1);
    return (by_channel * (2 * at::conv2d(summary, get("attention.spatial"), {}, 1, 3).sigmoid()))
        .contiguous(at::MemoryFormat::ChannelsLast);
  }
};

}  // namespace

SegNet SegNet::blank(const NetworkShape& shape) {
  Tensors tensors;
  int channels =
      shape.task == Task::orientation ? orientation_task::input_channels : labelling_task::input_channels(shape.colour);
  const auto add_convolution = [&](const std::string& name, int width) {
    tensors[name + ".weight"] = at::empty({width, channels, 3, 3}, at::kFloat, at::MemoryFormat::ChannelsLast);
    tensors[name + ".scale"] = at::ones({width});
    tensors[name + ".shift"] = at::zeros({width});
    tensors[name + ".running_mean"] = at::zeros({width});
    tensors[name + ".running_variance"] = at::ones({width});
    channels = width;
  };
  const auto add_attention = [&] {
    const int squeezed = std::max(4, channels / 4);
    tensors["attention.squeeze"] = at::empty({squeezed, channels});
    tensors["attention.excite"] = at::empty({channels, squeezed});
    tensors["attention.spatial"] = at::empty({1, 2, 7, 7});
  };

  for (int stage = 0; stage <= last_stage; ++stage) {
    for (int layer = 0; layer < convolutions_in_stage.at(stage); ++layer)
      add_convolution(encoder_name(stage, layer), shape.widths.at(stage));
  }
  if (shape.attention == Attention::centre) add_attention();
  for (int stage = last_stage - 1; stage >= 0; --stage) {
    const int width = shape.widths.at(stage);
    tensors[decoder_name(stage, 0) + ".weight"] =
        at::empty({channels, width, 2, 2}, at::kFloat, at::MemoryFormat::ChannelsLast);
    channels = width;
    // The last layer is wider than its stage, which has fewer channels than there are classes.
    for (int layer = 1; layer < convolutions_in_stage.at(stage); ++layer)
      add_convolution(decoder_name(stage, layer),
                      stage == 0 && shape.task == Task::labelling ? std::max(width, 32) : width);
  }
  if (shape.attention == Attention::end) add_attention();
  const int output_channels =
      shape.task == Task::orientation ? orientation_task::output_channels : labelling_task::output_channels;
  tensors["output.weight"] = at::empty({output_channels, channels});
  tensors["output.bias"] = at::zeros({output_channels});
  return {shape, std::move(tensors)};
}

SegNet SegNet::untrained(const NetworkShape& shape) {
  SegNet network = blank(shape);
  for (const auto& [name, tensor] : network.tensors) {
    if (tensor.dim() == 1) continue;
    // He's scale, but attention starts close to passing everything, and the output close to even odds.
    const double gain = name.starts_with("attention.") || name.starts_with("output.") ? 0.3 : 1;
    tensor.normal_(0, gain * std::sqrt(2.0 / static_cast<double>(tensor[0].numel())));
  }
  return network;
}

at::Tensor SegNet::features(const at::Tensor& images, bool training) const {
  const Pass pass{tensors, training, images.scalar_type()};
  at::Tensor x = images.permute({0, 3, 1, 2});
  std::array<at::Tensor, last_stage> skips;
  for (int stage = 0; stage <= last_stage; ++stage) {
    for (int layer = 0; layer < convolutions_in_stage.at(stage); ++layer)
      x = pass.convolve(x, encoder_name(stage, layer));
    if (stage == last_stage) break;
    skips.at(stage) = x;
    x = at::max_pool2d(x, 2);
  }
  if (shape.attention == Attention::centre) x = pass.attend(x);
  for (int stage = last_stage - 1; stage >= 0; --stage) {
    x = at::conv_transpose2d(x, pass.get(decoder_name(stage, 0) + ".weight"), {}, 2).add_(skips.at(stage));
    for (int layer = 1; layer < convolutions_in_stage.at(stage); ++layer)
      x = pass.convolve(x, decoder_name(stage, layer));
  }
  if (shape.attention == Attention::end) x = pass.attend(x);
  return x.permute({0, 2, 3, 1});
}

at::Tensor SegNet::outputs(const at::Tensor& pixel_features) const {
  return at::linear(pixel_features.to(at::kFloat), tensors.at("output.weight").to(at::kFloat),
                    tensors.at("output.bias").to(at::kFloat));
}

SegNet SegNet::folded() const {
  SegNet result = *this;
  for (const auto& [key, scale] : tensors) {
    if (!key.ends_with(".scale")) continue;
    const std::string name = key.substr(0, key.rfind('.'));
    const at::Tensor gain = scale / (tensors.at(name + ".running_variance") + batch_norm_epsilon).sqrt();
    result.tensors[name + ".weight"] =
        (tensors.at(name + ".weight") * gain.view({-1, 1, 1, 1})).contiguous(at::MemoryFormat::ChannelsLast);
    result.tensors[name + ".bias"] = tensors.at(name + ".shift") - gain * tensors.at(name + ".running_mean");
  }
  return result;
}

at::Tensor stacked(std::span<const Image> images) {
  const Image& first = images.front();
  at::Tensor batch = at::empty({std::ssize(images), first.height_px, first.width_px, first.channels});
  auto* next = batch.data_ptr<float>();
  for (const Image& image : images) next = std::ranges::copy(image.values, next).out;
  return batch;
}

}  // namespace palatrace
