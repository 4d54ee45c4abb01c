#pragma once

namespace palatrace {

/// Where the network runs. `automatic` takes a CUDA GPU when one works, and the processor otherwise.
enum class Device { automatic, cpu, cuda };

}  // namespace palatrace
