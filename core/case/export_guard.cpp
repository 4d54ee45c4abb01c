#include "core/case/export_guard.hpp"

#include "core/case/case_file.hpp"
#include "core/io/files.hpp"

namespace palatrace {
namespace {

UsageError refusal(const std::filesystem::path& output, const std::string& what) {
  return UsageError(path_text(output) + ": this is " + what + ", which is never overwritten. Choose another name.");
}

}  // namespace

bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
  std::error_code error;
  if (std::filesystem::equivalent(first, second, error)) return true;
  const auto place = [&](const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  };
  const auto first_place = place(first);
  return !first_place.empty() && first_place == place(second);
}

void check_export_path(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
  if (holds_case(output)) throw refusal(output, "a case");
  for (const auto& input : inputs) {
    if (is_same_file(output, input)) throw refusal(output, "an input");
  }
}

void check_export_path(const std::filesystem::path& output, const Case& patient_case) {
  check_export_path(output);
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(output, error);
  const auto holds = [&](const std::string& original) {
    return !error && size == original.size() && read_file(output) == original;
  };
  for (const Timepoint& timepoint : patient_case.timepoints) {
    const ScanSource& source = timepoint.scan->source;
    if (holds(source.bytes) ||
        std::ranges::any_of(source.companions, [&](const auto& companion) { return holds(companion.second); }))
      throw refusal(output, "an original of this case");
  }
}

}  // namespace palatrace
