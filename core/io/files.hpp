#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace palatrace {

/// Paths are UTF-8 in messages and in files, whatever the system's locale.
std::string path_text(const std::filesystem::path& path);
std::filesystem::path path_from_text(std::string_view utf8);

/// Throws ReadError.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure leaves whatever was there before. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// With the folders above it. Throws Error.
void create_folder(const std::filesystem::path& folder);

/// Several files that appear together, or not at all. Throws Error.
/// On Linux they have no name until then, so that a kill leaves no patient data behind.
class OutputFiles {
 public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  /// Removes whatever was not committed.
  ~OutputFiles();

  /// Writes the bytes into the folder of `path`, to be given its name.
  void add(const std::filesystem::path& path, std::string_view bytes);
  void commit();

 private:
  struct Pending {
    std::filesystem::path partial;
    std::filesystem::path target;
    int unnamed = -1;  ///< The descriptor of a file with no name, where the system has those.
  };
  std::vector<Pending> pending_;
};

}  // namespace palatrace
