#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace palatrace {

/// An empty folder that is removed with all in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const;

  /// Returns the file's path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;
  [[nodiscard]] std::set<std::string> names() const;

 private:
  std::filesystem::path path_;
};

}  // namespace palatrace
