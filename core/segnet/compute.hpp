#pragma once

#include <c10/core/TensorOptions.h>

#include "core/network/device.hpp"

namespace palatrace {

/// As Engine::tries_gpu.
bool tries_gpu(Device device);

/// Half precision on a GPU, and bfloat16 on a processor that has it. Throws GpuError.
c10::TensorOptions inference_options(Device device);

/// The same, but single precision on a GPU, where gradients would underflow in half.
c10::TensorOptions training_options(Device device);

/// Turns what LibTorch throws of a GPU into a GpuError.
template <typename Work>
auto reporting_gpu_errors(c10::Device device, Work work) {
  try {
    return work();
  } catch (const c10::Error& error) {
    if (device.is_cpu()) throw;
    throw GpuError(error.msg().substr(0, error.msg().find_first_of(".\n")));
  }
}

}  // namespace palatrace
