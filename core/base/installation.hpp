#pragma once

#include <filesystem>
#include <string_view>

namespace palatrace {

std::string_view program_version();

/// The folder above the program's own, which holds `lib` and `share`.
std::filesystem::path installation_folder();

/// The folder of the model that ships with the program.
std::filesystem::path shipped_model_folder();

}  // namespace palatrace
