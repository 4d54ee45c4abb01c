#include "core/case/storage/database.hpp"

#include <sqlite3.h>

#include "core/io/files.hpp"
#include "core/io/text.hpp"

namespace palatrace {

Database::Database(const std::filesystem::path& path, Missing missing) {
  // Even a reader asks to write, so that it can undo what a killed save left. A protected file still opens.
  const int flags = SQLITE_OPEN_READWRITE | (missing == Missing::create ? SQLITE_OPEN_CREATE : 0);
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(path_text(std::filesystem::absolute(path)).c_str(), &connection, flags, nullptr);
  connection_.reset(connection, sqlite3_close);
  check(status);
  constexpr int patience_ms = 5000;
  sqlite3_busy_timeout(connection, patience_ms);
  // Cases come from other people, so no SQL that a file holds is ever run.
  for (const int feature :
       {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
    check(sqlite3_db_config(connection, feature, 0, nullptr));
}

std::vector<std::vector<std::string>> Database::run(const std::string& sql, std::initializer_list<Value> values) {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement, sqlite3_finalize);
  for (int place = 1; const Value& value : values) {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) check(sqlite3_bind_int64(statement, place, *integer));
    if (const auto* name = std::get_if<Name>(&value))
      check(sqlite3_bind_text64(statement, place, name->text.data(), name->text.size(), SQLITE_STATIC, SQLITE_UTF8));
    if (const auto* bytes = std::get_if<std::string_view>(&value))
      check(sqlite3_bind_blob64(statement, place, bytes->data(), bytes->size(), SQLITE_STATIC));
    ++place;
  }
  std::vector<std::vector<std::string>> rows;
  int status = 0;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
    auto& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
      row.emplace_back(bytes, bytes + sqlite3_column_bytes(statement, column));
    }
  }
  if (status != SQLITE_DONE) check(status);
  return rows;
}

std::int64_t Database::number(const std::string& sql) {
  const auto rows = run(sql);
  return rows.empty() ? 0 : parse_number<std::int64_t>(rows.front().front()).value_or(0);
}

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  using enum DatabaseError::Cause;
  throw DatabaseError(status == SQLITE_BUSY     ? busy
                      : status == SQLITE_NOTADB ? not_a_database
                                                : other,
                      sqlite3_errmsg(connection_.get()));
}

}  // namespace palatrace
