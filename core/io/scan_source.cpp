#include "core/io/scan_source.hpp"

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/io/text.hpp"

namespace palatrace {

const std::string* Companions::find(std::string_view name, std::uintmax_t max_bytes) {
  const std::string key = lower_case(std::string(name.substr(name.find_last_of("/\\") + 1)));
  if (source_.companions.contains(key)) return &source_.companions.at(key);
  if (scan_path_.empty()) return nullptr;
  std::error_code error;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::absolute(scan_path_).parent_path(), error)) {
    if (lower_case(path_text(entry.path().filename())) != key || entry.file_size(error) > max_bytes) continue;
    try {
      return &source_.companions.emplace(key, read_file(entry.path())).first->second;
    } catch (const ReadError&) {
      return nullptr;  // The caller knows whether the scan can do without it.
    }
  }
  return nullptr;
}

}  // namespace palatrace
