#include "core/case/storage/part_store.hpp"

#include <format>
#include <random>

#include "core/base/checksum.hpp"
#include "core/case/storage/database.hpp"
#include "core/io/files.hpp"

namespace palatrace {
namespace {

constexpr std::int64_t application_id = 0x50545243;  // "PTRC"

bool is_case(Database& database) { return database.number("PRAGMA application_id") == application_id; }
bool is_newer(Database& database) { return database.number("PRAGMA user_version") > case_format_version; }
CaseRevision revision_of(Database& database) { return database.number("SELECT number FROM revision"); }

std::string newer_message(const std::filesystem::path& path) {
  return path_text(path) +
         ": a newer version of Palatrace saved this case. It was left untouched. Update Palatrace to use it.";
}

Error not_replaced_error(const std::filesystem::path& path) {
  return Error(path_text(path) + ": this file is not a case, so it was not replaced. Choose another name.");
}

void create_tables(Database& database) {
  database.run(std::format("PRAGMA application_id = {}", application_id));
  database.run("CREATE TABLE revision (number INTEGER NOT NULL)");
  database.run("INSERT INTO revision VALUES (0)");
  database.run("CREATE TABLE part (name TEXT PRIMARY KEY, crc32 INTEGER NOT NULL, bytes BLOB NOT NULL)");
}

CaseRevision write_in_one_transaction(const Parts& parts, const std::filesystem::path& path,
                                      std::optional<CaseRevision> last_seen,
                                      std::optional<std::string_view> kept_prefix) {
  Database database(path, Database::Missing::create);
  database.run("PRAGMA secure_delete = ON");   // A name that was removed must not linger in a free page.
  database.run("PRAGMA temp_store = MEMORY");  // Nor in the system's temporary folder.
  database.run("PRAGMA synchronous = EXTRA");
  database.run("BEGIN IMMEDIATE");
  if (!is_case(database)) {
    if (std::filesystem::file_size(path) > 0) throw not_replaced_error(path);
    if (kept_prefix) throw SaveConflict(path_text(path) + ": the case is no longer there. Save it again.");
    create_tables(database);
  } else if (is_newer(database)) {
    throw Error(newer_message(path));
  } else if (last_seen && revision_of(database) != *last_seen) {
    throw SaveConflict(path_text(path) +
                       ": another program has saved this case since you opened it. Save yours under another name.");
  }

  for (const auto& row : database.run("SELECT name FROM part")) {
    if (!parts.contains(row[0]) && !(kept_prefix && row[0].starts_with(*kept_prefix)))
      database.run("DELETE FROM part WHERE name = ?", {Database::Name{row[0]}});
  }
  for (const auto& [name, bytes] : parts) {
    // The scans seldom change, and are not written again unless they do.
    database.run(
        "INSERT INTO part VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET crc32 = ?2, bytes = ?3 WHERE crc32 != ?2 OR "
        "bytes != ?3",
        {Database::Name{name}, std::int64_t{checksum(bytes)}, bytes});
  }
  std::random_device entropy;
  const CaseRevision revision = std::uniform_int_distribution<CaseRevision>()(entropy);
  database.run("UPDATE revision SET number = ?", {revision});
  database.run(std::format("PRAGMA user_version = {}", case_format_version));
  database.run("COMMIT");
  return revision;
}

}  // namespace

ReadError damaged_case_error(const std::filesystem::path& path, std::string_view detail) {
  return ReadError(std::format("{}: the case is damaged ({}). Restore it from a backup, or compare its scans again.",
                               path_text(path), detail));
}

StoredParts read_parts(const std::filesystem::path& path) {
  const std::string not_a_case =
      path_text(path) + ": it is not a Palatrace case. Choose a .palatrace file that Palatrace saved.";
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error))
    throw ReadError(path_text(path) + ": there is no such file. Check the name.");
  try {
    Database database(path, Database::Missing::fail);
    database.run("BEGIN");
    if (!is_case(database)) throw ReadError(not_a_case);
    if (is_newer(database)) throw ReadError(newer_message(path));
    StoredParts stored{{}, revision_of(database)};
    for (auto& row : database.run("SELECT name, crc32, bytes FROM part")) {
      // SQLite guards its own structure, but would hand back a changed byte of a result without remark.
      if (row[1] != std::to_string(checksum(row[2]))) throw damaged_case_error(path, "a checksum is wrong");
      stored.parts.emplace(std::move(row[0]), std::move(row[2]));
    }
    database.run("COMMIT");
    // This change of mode safely removes the idle journal that a save leaves when it is killed early.
    database.run("PRAGMA journal_mode = TRUNCATE");
    database.run("PRAGMA journal_mode = DELETE");
    return stored;
  } catch (const DatabaseError& failure) {
    if (failure.cause == DatabaseError::Cause::not_a_database) throw ReadError(not_a_case);
    if (failure.cause == DatabaseError::Cause::busy)
      throw ReadError(path_text(path) + ": another program is saving this case. Try again in a moment.");
    throw ReadError(std::format("{}: the case cannot be read ({}). Check its permissions, or restore it from a backup.",
                                path_text(path), failure.what()));
  }
}

CaseRevision write_parts(const Parts& parts, const std::filesystem::path& path, std::optional<CaseRevision> last_seen,
                         std::optional<std::string_view> kept_prefix) {
  std::error_code error;
  const bool existed = std::filesystem::exists(path, error);
  if (existed && !std::filesystem::is_regular_file(path, error)) throw not_replaced_error(path);
  try {
    return write_in_one_transaction(parts, path, last_seen, kept_prefix);
  } catch (const DatabaseError& failure) {
    if (failure.cause == DatabaseError::Cause::not_a_database) throw not_replaced_error(path);
    if (failure.cause == DatabaseError::Cause::busy)
      throw Error(path_text(path) +
                  ": another program is using this case, so it was not saved. Try again in a moment.");
    if (!existed) {
      std::filesystem::remove(path, error);
      std::filesystem::remove(std::filesystem::path(path) += "-journal", error);
    }
    throw Error(std::format("{}: the case was not saved ({}). Choose a folder that exists, is writable and has room.",
                            path_text(path), failure.what()));
  }
}

bool holds_case(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  try {
    Database database(path, Database::Missing::fail);
    return is_case(database);
  } catch (const DatabaseError& failure) {
    return failure.cause != DatabaseError::Cause::not_a_database;  // A locked or damaged case is still worth keeping.
  }
}

}  // namespace palatrace
