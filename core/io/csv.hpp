#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace palatrace {

using CsvRow = std::vector<std::string>;

/// Makes a spreadsheet show a user's text as it is, never run it as a formula.
std::string inert_text(std::string text);

/// UTF-8 with commas. Only text beyond ASCII gets the byte-order mark that Excel needs and scripts trip over.
std::string csv_bytes(const std::vector<CsvRow>& rows);

struct CsvLine {
  std::size_t number;  ///< Of the line on which the row starts, from 1.
  CsvRow cells;        ///< Unquoted, without the spaces around them.
  bool quotes_closed = true;
};

std::vector<CsvLine> parse_csv(std::string_view text, char separator);

}  // namespace palatrace
