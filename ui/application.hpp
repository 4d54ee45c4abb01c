#pragma once

#include <filesystem>
#include <vector>

#include "core/base/installation.hpp"
#include "core/network/device.hpp"

namespace palatrace {

/// What the window opens on. With no files and no demo, that is the start page.
struct WindowStart {
  std::vector<std::filesystem::path> files;  ///< A pre- and a post-treatment scan, one scan to label, or one case file.
  bool demo = false;
  Device device = Device::automatic;  ///< Automatic leaves the choice to the user's preferences.
  std::filesystem::path model_folder = shipped_model_folder();
};

/// Shows the window until the user closes it, and returns the exit code. Throws Error when there is no display.
int run_window(const WindowStart& start);

}  // namespace palatrace
