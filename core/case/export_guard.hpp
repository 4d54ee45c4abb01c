#pragma once

#include <filesystem>
#include <span>

#include "core/case/case.hpp"

namespace palatrace {

/// Throws UsageError when writing `output` would replace one of `inputs` or any case file.
void check_export_path(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs = {});

/// The same, where the inputs are the case's scans and textures, wherever their files lie by now.
void check_export_path(const std::filesystem::path& output, const Case& patient_case);

/// Whether two paths lead to one file, which need not exist yet.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace palatrace
