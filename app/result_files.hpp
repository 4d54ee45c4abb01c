#pragma once

#include "app/requests.hpp"
#include "core/case/case.hpp"
#include "core/io/files.hpp"

namespace palatrace {

/// Refuses outputs that would overwrite an input, a case or each other, before any time is spent on them.
void check_result_paths(const ResultOptions& results, std::span<const std::filesystem::path> inputs,
                        const std::filesystem::path& case_file = {});

/// Adds the JSON, CSV and PDF that were asked for.
void add_result_files(OutputFiles& files, const Case& patient_case, const ResultOptions& results);

}  // namespace palatrace
