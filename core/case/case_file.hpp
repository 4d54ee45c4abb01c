#pragma once

#include <filesystem>

#include "core/case/case.hpp"

namespace palatrace {

inline constexpr std::string_view case_extension = ".palatrace";

/// Tells one save of a case file from every other.
using CaseRevision = std::int64_t;

struct OpenedCase {
  Case contents;
  CaseRevision revision;
};

/// Another program saved the file after we last read or wrote it.
struct SaveConflict : Error {
  using Error::Error;
};

/// Gives the saved numbers without running the network. Holds no lock afterwards. Throws ReadError.
OpenedCase open_case(const std::filesystem::path& path);

/// Saves in one transaction: after any failure or kill, the file holds either the old case or the new one.
/// Pass the revision that you last opened or saved at this path, to get a SaveConflict instead of overwriting someone
/// else's work. With none, a case that is there is replaced. Any other kind of file is never replaced. Throws Error.
CaseRevision save_case(const Case& patient_case, const std::filesystem::path& path,
                       std::optional<CaseRevision> last_seen = std::nullopt);

/// The same but many times quicker, for a file whose revision `last_seen` holds the very same scans.
CaseRevision save_case_except_scans(const Case& patient_case, const std::filesystem::path& path,
                                    CaseRevision last_seen);

/// Whether the file is a case of any version. What a killed first save leaves is not.
bool holds_case(const std::filesystem::path& path);

}  // namespace palatrace
