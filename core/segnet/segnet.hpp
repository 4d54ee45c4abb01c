#pragma once

#include <ATen/core/Tensor.h>

#include <map>

#include "core/segnet/shape.hpp"

namespace palatrace {

using Tensors = std::map<std::string, at::Tensor>;

/// SegNet: VGG-16's 13 convolutions, a mirrored decoder with transposed convolutions and additive skips, and attention.
/// An image's sides must be multiples of 16.
struct SegNet {
  NetworkShape shape;
  Tensors tensors;  ///< Weights, and the running statistics of batch norm, by name.

  /// With the right tensors, for weights to be copied into.
  static SegNet blank(const NetworkShape& shape);

  /// With random weights, from LibTorch's current seed.
  static SegNet untrained(const NetworkShape& shape);

  /// For each pixel, the numbers that `outputs` reads: batch, row, column, feature. The images set the precision.
  [[nodiscard]] at::Tensor features(const at::Tensor& images, bool training) const;
  [[nodiscard]] at::Tensor outputs(const at::Tensor& pixel_features) const;

  /// The same function with batch norm folded into the convolutions. It cannot be trained.
  [[nodiscard]] SegNet folded() const;
};

inline bool is_learned(const std::string& tensor_name) { return !tensor_name.contains(".running_"); }

/// Images of one size as a tensor: batch, row, column, channel.
at::Tensor stacked(std::span<const Image> images);

}  // namespace palatrace
