#include "core/io/csv.hpp"

#include "core/io/text.hpp"

namespace palatrace {
namespace {

std::string quoted(const std::string& cell) {
  if (cell.find_first_of(",;\t\"\r\n") == std::string::npos) return cell;
  std::string text = "\"";
  for (const char letter : cell) text.append(letter == '"' ? 2 : 1, letter);
  return text + '"';
}

/// Spreadsheets and web pages leave no-break spaces around pasted text.
std::string without_padding(std::string_view cell) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  for (cell = trimmed(cell); cell.starts_with(no_break_space);) cell = trimmed(cell.substr(2));
  while (cell.ends_with(no_break_space)) cell = trimmed(cell.substr(0, cell.size() - 2));
  return std::string(cell);
}

}  // namespace

std::string inert_text(std::string text) {
  if (trimmed(text).find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
  return text;
}

std::string csv_bytes(const std::vector<CsvRow>& rows) {
  std::string bytes;
  for (const CsvRow& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) bytes += (column == 0 ? "" : ",") + quoted(row[column]);
    bytes += "\r\n";
  }
  if (std::ranges::any_of(bytes, [](unsigned char byte) { return byte > 127; })) bytes.insert(0, byte_order_mark);
  return bytes;
}

std::vector<CsvLine> parse_csv(std::string_view text, char separator) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<CsvLine> lines{{1, {""}}};
  std::size_t line_number = 1;
  bool in_quotes = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const std::string_view rest = text.substr(at);
    std::string& cell = lines.back().cells.back();
    const bool ends_line = letter == '\n' || (letter == '\r' && !rest.starts_with("\r\n"));
    if (ends_line) ++line_number;
    if (in_quotes && rest.starts_with("\"\"")) {
      cell += text[++at];
    } else if (letter == '"' && (in_quotes || trimmed(cell).empty())) {
      in_quotes = !in_quotes;
    } else if (!in_quotes && letter == separator) {
      lines.back().cells.emplace_back();
    } else if (!in_quotes && ends_line) {
      lines.push_back({line_number, {""}});
    } else {
      cell += letter;
    }
  }
  lines.back().quotes_closed = !in_quotes;
  for (CsvLine& line : lines) {
    for (std::string& cell : line.cells) cell = without_padding(cell);
  }
  return lines;
}

}  // namespace palatrace
