#pragma once

#include "core/network/network.hpp"

namespace palatrace {

/// As Engine::open_network.
std::unique_ptr<const Network> open_segnet(const std::filesystem::path& model_folder, Task task, Device device);

}  // namespace palatrace
