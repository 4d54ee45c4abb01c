#include "core/io/files.hpp"

#include <cerrno>
#include <format>
#include <fstream>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include "core/base/error.hpp"

namespace palatrace {
namespace {

Error write_error(const std::filesystem::path& path, std::error_code cause) {
  return Error(std::format("{}: cannot be written ({}). Choose a folder that exists, is writable and has room.",
                           path_text(path), cause.message()));
}

#ifdef __linux__

/// Negative on a file system that has no such files, such as FAT or NFS.
int open_unnamed(const std::filesystem::path& folder) {
  return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
}
std::filesystem::path path_of_unnamed(int file) { return std::format("/proc/self/fd/{}", file); }
bool give_name(int file, const std::filesystem::path& name) {
  return linkat(AT_FDCWD, path_of_unnamed(file).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}
void close_unnamed(int file) { close(file); }

#else

int open_unnamed(const std::filesystem::path& /*folder*/) { return -1; }
std::filesystem::path path_of_unnamed(int /*file*/) { return {}; }
bool give_name(int /*file*/, const std::filesystem::path& /*name*/) { return false; }
void close_unnamed(int /*file*/) {}

#endif

/// The same for one target every time, so that what a kill left is removed by the next attempt.
std::filesystem::path passing_name(const std::filesystem::path& target) {
  return target.parent_path() / std::format(".palatrace-{:x}.part", hash_value(target.filename()));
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

void create_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw Error(std::format("{}: the folder cannot be made ({}). Choose a place that is writable.", path_text(folder),
                            error.message()));
}

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const Pending& file : pending_) {
    std::filesystem::remove(file.partial, ignored);
    if (file.unnamed >= 0) close_unnamed(file.unnamed);
  }
}

void OutputFiles::add(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  std::filesystem::path written = path;
  // A pipe or a device must be written to, not replaced.
  if (!exists(status) || is_regular_file(status)) {
    const auto target = exists(status) ? std::filesystem::canonical(path) : std::filesystem::absolute(path);
    const Pending& pending = pending_.emplace_back(passing_name(target), target, open_unnamed(target.parent_path()));
    std::filesystem::remove(pending.partial, error);
    written = pending.unnamed >= 0 ? path_of_unnamed(pending.unnamed) : pending.partial;
  }
  std::ofstream file(written, std::ios::binary);
  if (file && is_regular_file(status)) std::filesystem::permissions(written, status.permissions(), error);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file) throw write_error(path, {errno, std::generic_category()});
}

void OutputFiles::commit() {
  for (const Pending& file : pending_) {
    if (file.unnamed >= 0) {
      if (give_name(file.unnamed, file.target)) continue;
      // Only a rename replaces a file in one step, and it needs a name to start from.
      if (!give_name(file.unnamed, file.partial)) throw write_error(file.target, {errno, std::generic_category()});
    }
    std::error_code error;
    std::filesystem::rename(file.partial, file.target, error);
    if (error) throw write_error(file.target, error);
  }
}

}  // namespace palatrace
