#include "core/io/output_file.hpp"

#include <cerrno>
#include <format>
#include <fstream>
#include <random>

#include "core/base/error.hpp"

namespace palatrace {

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path path_from_text(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string read_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error) {
    std::string bytes(size, '\0');
    if (std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) return bytes;
    error.assign(errno, std::generic_category());
  }
  throw ReadError(std::format("{}: cannot be read ({}). Check the name and the file's permissions.", path_text(path),
                              error.message()));
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  const auto partial = path.parent_path() / std::format(".palatrace-{:x}.part", std::random_device()());
  std::ofstream file(partial, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  std::error_code error(errno, std::generic_category());
  if (file) std::filesystem::rename(partial, path, error);
  if (file && !error) return;
  const std::string cause = error.message();
  std::filesystem::remove(partial, error);
  throw Error(std::format("{}: cannot be written ({}). Choose a folder that exists, is writable and has room.",
                          path_text(path), cause));
}

}  // namespace palatrace
