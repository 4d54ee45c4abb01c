#include "tests/support/scratch_folder.hpp"

#include <random>

#include "core/io/files.hpp"

namespace palatrace {

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / ("palatrace-test-" + std::to_string(std::random_device()()))) {
  std::filesystem::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::operator/(std::string_view name) const { return path_ / path_from_text(name); }

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::filesystem::create_directories((*this / name).parent_path());
  write_file(*this / name, bytes);
  return *this / name;
}

std::set<std::string> ScratchFolder::names() const {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) names.insert(path_text(entry.path().filename()));
  return names;
}

}  // namespace palatrace
