#pragma once

#include <filesystem>
#include <vector>

#include "core/case/dates.hpp"

namespace palatrace {

struct StudyCase {
  std::string name;
  std::string folder_name;  ///< The name, made safe for any file system. No two cases of a list share one.
  std::filesystem::path pre;
  std::filesystem::path post;
  std::optional<Date> pre_date;
  std::optional<Date> post_date;
  std::string problem;  ///< Why this row cannot be run, with its line. The other rows still can.
};

/// Reads a list with the columns case, pre, post and optionally pre_date and post_date, as spreadsheets save it.
/// Paths are taken from the list's folder. Throws ReadError when the list as a whole is of no use.
std::vector<StudyCase> read_study_list(const std::filesystem::path& path, DateOrder date_order = DateOrder::unknown);

}  // namespace palatrace
