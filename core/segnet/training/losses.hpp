#pragma once

#include "core/segnet/segnet.hpp"
#include "core/segnet/training/examples.hpp"

namespace palatrace {

struct Losses {
  at::Tensor total;
  double classes;
  double vector_error_mm;
};

/// Batch norm learns from the batch when `training`.
Losses losses(const SegNet& network, const Batch& batch, const at::TensorOptions& options, bool training);

}  // namespace palatrace
