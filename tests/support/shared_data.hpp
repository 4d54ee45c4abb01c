#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace palatrace {

/// The folder of real scans beside the checkout. Their terms keep them out of the repository.
std::filesystem::path shared_data_folder();

}  // namespace palatrace

#define SKIP_WITHOUT_SHARED_DATA()                                         \
  if (!std::filesystem::exists(palatrace::shared_data_folder() / "scans")) \
  GTEST_SKIP() << "There are no real scans in " << palatrace::shared_data_folder()
