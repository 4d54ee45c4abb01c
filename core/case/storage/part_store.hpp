#pragma once

#include "core/case/case_file.hpp"

namespace palatrace {

/// A case file is an SQLite table of named parts, each with a checksum.
using Parts = std::map<std::string, std::string>;

struct StoredParts {
  Parts parts;
  CaseRevision revision;
};

/// Raise this with any change that an older release would misread, or would lose by saving.
inline constexpr int case_format_version = 2;

StoredParts read_parts(const std::filesystem::path& path);
/// Stored parts that are not among `parts` are removed, unless their names start with `kept_prefix`.
CaseRevision write_parts(const Parts& parts, const std::filesystem::path& path, std::optional<CaseRevision> last_seen,
                         std::optional<std::string_view> kept_prefix = {});

ReadError damaged_case_error(const std::filesystem::path& path, std::string_view detail);

}  // namespace palatrace
