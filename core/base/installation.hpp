#pragma once

#include <filesystem>
#include <string_view>

namespace palatrace {

std::string_view program_version();

/// The folder of the model that ships with the program.
std::filesystem::path shipped_model_folder();

}  // namespace palatrace
