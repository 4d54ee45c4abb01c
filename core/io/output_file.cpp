#include "core/io/output_file.hpp"

#include <cerrno>
#include <format>
#include <fstream>
#include <random>

#include "core/base/error.hpp"

namespace palatrace {
namespace {

Error write_error(const std::filesystem::path& path, std::error_code cause) {
  return Error(std::format("{}: cannot be written ({}). Choose a folder that exists, is writable and has room.",
                           path_text(path), cause.message()));
}

}  // namespace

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
  OutputFiles files;
  files.add(path, bytes);
  files.commit();
}

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const Pending& file : pending_) std::filesystem::remove(file.partial, ignored);
}

void OutputFiles::add(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  std::filesystem::path written = path;
  // A pipe or a device must be written to, not replaced.
  if (!exists(status) || is_regular_file(status)) {
    const auto target = exists(status) ? std::filesystem::canonical(path) : path;
    written = target.parent_path() / std::format(".palatrace-{:x}.part", std::random_device()());
    pending_.push_back({written, target});
  }
  std::ofstream file(written, std::ios::binary);
  if (file && is_regular_file(status)) std::filesystem::permissions(written, status.permissions(), error);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file) throw write_error(path, {errno, std::generic_category()});
}

void OutputFiles::commit() {
  for (const Pending& file : pending_) {
    std::error_code error;
    std::filesystem::rename(file.partial, file.target, error);
    if (error) throw write_error(file.target, error);
  }
  pending_.clear();
}

}  // namespace palatrace
