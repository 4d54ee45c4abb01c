#include "core/segnet/compute.hpp"

#include <ATen/Context.h>

namespace palatrace {
namespace {

bool processor_has_bfloat16() {
#if defined(__GNUC__) && defined(__x86_64__)
  return __builtin_cpu_supports("avx512bf16");
#else
  return false;
#endif
}

}  // namespace

bool tries_gpu(Device device) {
  return device == Device::cuda || (device == Device::automatic && at::detail::getCUDAHooks().isBuilt());
}

c10::TensorOptions inference_options(Device device) {
  if (!tries_gpu(device))
    return c10::TensorOptions(at::kCPU).dtype(processor_has_bfloat16() ? at::kBFloat16 : at::kFloat);
  if (!at::detail::getCUDAHooks().isBuilt()) throw GpuError("this build of Palatrace has no CUDA");
  if (!at::hasCUDA()) throw GpuError("no CUDA GPU was found");
  return c10::TensorOptions(at::kCUDA).dtype(at::kHalf);
}

c10::TensorOptions training_options(Device device) {
  const c10::TensorOptions options = inference_options(device);
  return options.device().is_cpu() ? options : options.dtype(at::kFloat);
}

}  // namespace palatrace
