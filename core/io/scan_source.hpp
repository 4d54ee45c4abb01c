#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace palatrace {

inline constexpr std::uintmax_t max_file_bytes = 900'000'000;
inline constexpr std::uintmax_t max_texture_bytes = 200'000'000;

/// The original bytes of a scan, and of the files that it names, such as materials and textures.
struct ScanSource {
  std::string bytes;
  std::map<std::string, std::string> companions;
};

/// Gives a parser the files that a scan names, and keeps them with the scan.
class Companions {
 public:
  /// With an empty `scan_path`, only the files that `source` already holds are found.
  Companions(ScanSource& source, std::filesystem::path scan_path) : source_(source), scan_path_(std::move(scan_path)) {}

  /// Looks only beside the scan, whatever folder `name` gives, and in any letter case. Null when there is none.
  const std::string* find(std::string_view name, std::uintmax_t max_bytes = max_file_bytes);

 private:
  ScanSource& source_;
  std::filesystem::path scan_path_;
};

}  // namespace palatrace
