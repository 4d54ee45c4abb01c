#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;

namespace palatrace {

struct DatabaseError : std::runtime_error {
  enum class Cause { other, busy, not_a_database };
  DatabaseError(Cause why, const std::string& message) : std::runtime_error(message), cause(why) {}
  Cause cause;
};

/// A connection to SQLite. Closing it undoes an unfinished transaction. Everything throws DatabaseError.
class Database {
 public:
  enum class Missing { fail, create };
  /// Text is bound as a blob unless it is a Name.
  struct Name {
    std::string_view text;
  };
  using Value = std::variant<std::int64_t, Name, std::string_view>;

  Database(const std::filesystem::path& path, Missing missing);

  /// Runs one statement, and returns its rows with every cell as bytes.
  std::vector<std::vector<std::string>> run(const std::string& sql, std::initializer_list<Value> values = {});

  /// The first cell of the first row, or 0 when there is none.
  std::int64_t number(const std::string& sql);

 private:
  void check(int status) const;

  std::shared_ptr<sqlite3> connection_;
};

}  // namespace palatrace
