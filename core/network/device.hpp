#pragma once

#include "core/base/error.hpp"

namespace palatrace {

/// Where the network runs. `automatic` takes a CUDA GPU when one works, and the processor otherwise.
enum class Device { automatic, cpu, cuda };

/// The GPU is absent, unsupported or out of memory.
struct GpuError : Error {
  explicit GpuError(const std::string& why)
      : Error("The GPU cannot be used: " + why + ". Use --device auto or --device cpu."), cause(why) {}
  std::string cause;
};

/// For `automatic`, once the GPU has failed.
inline std::string fallback_notice(const GpuError& error) {
  return "The GPU cannot be used: " + error.cause + ". The processor does the work instead.";
}

}  // namespace palatrace
