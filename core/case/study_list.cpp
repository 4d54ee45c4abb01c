#include "core/case/study_list.hpp"

#include <format>
#include <map>

#include "core/base/error.hpp"
#include "core/io/csv.hpp"
#include "core/io/files.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

/// "Pre date", "pre-date" and "PRE_DATE" are one heading.
std::string heading_key(const std::string& heading) {
  std::string key = lower_case(heading);
  std::erase_if(key, [](char letter) { return letter < '0' || letter > 'z' || letter == '_'; });
  return key;
}

struct Table {
  CsvRow keys;
  std::vector<CsvLine> lines;

  [[nodiscard]] std::string cell(const CsvLine& line, std::string_view key) const {
    const auto column = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    return column < keys.size() && column < line.cells.size() ? line.cells[column] : "";
  }
};

std::optional<CsvRow> as_headings(const CsvLine& line) {
  CsvRow keys;
  for (const std::string& cell : line.cells) keys.push_back(heading_key(cell));
  const bool complete = std::ranges::all_of(std::array{"case", "pre", "post"},
                                            [&](const char* key) { return std::ranges::contains(keys, key); });
  return complete ? std::optional(keys) : std::nullopt;
}

/// The separator is the one that makes the headings appear. Whatever stands above them is a title.
std::optional<Table> find_table(std::string_view text) {
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<CsvLine> lines = parse_csv(text, separator);
    for (auto line = lines.begin(); line != lines.end(); ++line) {
      if (auto keys = as_headings(*line)) return Table{std::move(*keys), {line + 1, lines.end()}};
    }
  }
  return std::nullopt;
}

std::string folder_name(std::string name) {
  for (char& letter : name) {
    if (static_cast<unsigned char>(letter) < ' ' || std::string_view("<>:\"/\\|?*.").contains(letter)) letter = '_';
  }
  return name;
}

std::filesystem::path scan_path(const std::filesystem::path& list, std::string cell) {
  std::ranges::replace(cell, '\\', '/');
  return list.parent_path() / path_from_text(cell);
}

/// Throws UsageError.
void fill_in(StudyCase& entry, const Table& table, const CsvLine& line, const std::filesystem::path& list,
             DateOrder date_order) {
  if (line.cells.size() > table.keys.size() &&
      std::any_of(line.cells.begin() + std::ssize(table.keys), line.cells.end(),
                  [](const std::string& cell) { return !cell.empty(); })) {
    throw UsageError("it has more cells than there are headings. Put quotes around a cell that holds the separator.");
  }
  for (const char* key : {"case", "pre", "post"}) {
    if (table.cell(line, key).empty())
      throw UsageError(std::format("its \"{}\" cell is empty. Fill it in, or remove the row.", key));
  }
  entry.pre = scan_path(list, table.cell(line, "pre"));
  entry.post = scan_path(list, table.cell(line, "post"));
  const auto date = [&](std::string_view key) {
    const std::string cell = table.cell(line, key);
    const bool is_unknown =
        std::ranges::contains(std::array{"na", "n/a", "#n/a", "null", "none", "nan", "-"}, lower_case(cell));
    return is_unknown ? std::nullopt : parse_date(cell, date_order);
  };
  entry.pre_date = date("predate");
  entry.post_date = date("postdate");
  check_date_order(entry.pre_date, entry.post_date);
}

}  // namespace

std::vector<StudyCase> read_study_list(const std::filesystem::path& path, DateOrder date_order) {
  const std::string name = path_text(path);
  const auto table = find_table(read_file(path));
  if (!table)
    throw ReadError(name +
                    ": no row has the headings case, pre and post. Add them, and save the list as CSV in UTF-8.");
  for (const char* key : {"case", "pre", "post", "predate", "postdate"}) {
    if (std::ranges::count(table->keys, key) > 1)
      throw ReadError(std::format("{}: two columns are headed \"{}\". Rename one.", name, key));
  }

  std::vector<StudyCase> cases;
  std::map<std::string, std::size_t> line_of_folder;
  for (const CsvLine& line : table->lines) {
    if (!line.quotes_closed)
      throw ReadError(
          std::format("{}, line {}: a quotation mark is never closed. Close or remove it.", name, line.number));
    if (std::ranges::all_of(line.cells, &std::string::empty) || as_headings(line) == table->keys) continue;
    if (line.cells.front().starts_with('#') && table->cell(line, "pre").empty() && table->cell(line, "post").empty())
      continue;
    StudyCase entry{.name = table->cell(line, "case"), .folder_name = folder_name(table->cell(line, "case"))};
    try {
      fill_in(entry, *table, line, path, date_order);
      const auto [first, is_new] = line_of_folder.emplace(lower_case(entry.folder_name), line.number);
      if (!is_new)
        throw UsageError(std::format("its case would share a folder with that of line {}. Give each case its own name.",
                                     first->second));
    } catch (const UsageError& error) {
      entry.problem = std::format("{}, line {}: {}", name, line.number, error.what());
    }
    cases.push_back(std::move(entry));
  }
  if (cases.empty()) throw ReadError(name + ": it lists no case. Add a row for each under the headings.");
  return cases;
}

}  // namespace palatrace
