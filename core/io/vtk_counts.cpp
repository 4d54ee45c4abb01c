#include "core/io/vtk_counts.hpp"

#include "core/base/error.hpp"
#include "core/io/mesh_file.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

std::size_t checked_count(std::string_view word, std::size_t most) {
  const auto count = parse_number<std::size_t>(word);
  if (!count || *count > most) throw ReadError("it is cut short or damaged: a count does not fit what it holds");
  return *count;
}

/// Calls `visit` with what follows each `marker`.
void for_each_after(std::string_view bytes, std::string_view marker, const auto& visit) {
  for (auto at = bytes.find(marker); at != std::string_view::npos; at = bytes.find(marker, at + 1))
    visit(bytes.substr(at + marker.size()));
}

/// Before version 5, each cell is its number of corners and then the corners, as words or as big-endian 32-bit numbers.
void check_cell_list(std::string_view rest, std::size_t number_count, bool is_binary) {
  const auto take_number = [&] {
    if (!is_binary) return checked_count(take_word(rest), no_index);
    if (rest.size() < 4) throw ReadError("it is cut short");
    std::size_t number = 0;
    for (const char byte : rest.substr(0, 4)) number = number << 8 | static_cast<std::uint8_t>(byte);
    rest.remove_prefix(4);
    return number;
  };
  rest.remove_prefix(rest.find('\n') + 1);
  while (number_count > 0) {
    const std::size_t corner_count = take_number();
    if (corner_count >= number_count) throw ReadError("it is damaged: a face is longer than the list of faces");
    for (std::size_t corner = 0; corner < corner_count; ++corner) take_number();
    number_count -= corner_count + 1;
  }
}

}  // namespace

void check_vtp_counts(std::string_view bytes) {
  constexpr std::size_t best_compression = 100;
  for_each_after(bytes.substr(0, bytes.find("<AppendedData")), "NumberOf", [&](std::string_view rest) {
    const std::size_t start = rest.find_first_of("\"'") + 1;
    const std::string_view word = trimmed(rest.substr(start, rest.find_first_of("\"'", start) - start));
    const std::size_t count =
        checked_count(word, rest.starts_with("Components") ? 64 : best_compression * bytes.size());
    check_size(rest.starts_with("Points") ? count : 0, rest.starts_with("Polys") ? count : 0);
  });
}

void check_legacy_vtk_counts(std::string_view bytes) {
  for (int line = 0; line < 2; ++line) bytes.remove_prefix(bytes.find('\n') + 1);  // The version, and a free title.
  const std::size_t size = bytes.size();
  const bool is_binary = lower_case(std::string(take_word(bytes))) == "binary";
  for (const std::string_view keyword : {"\nPOINTS ", "\nPOINT_DATA ", "\nCELL_DATA "}) {
    for_each_after(bytes, keyword, [&](std::string_view rest) { check_size(checked_count(take_word(rest), size), 0); });
  }
  for (const std::string_view keyword : {"\nVERTICES ", "\nLINES ", "\nPOLYGONS ", "\nTRIANGLE_STRIPS "}) {
    for_each_after(bytes, keyword, [&](std::string_view rest) {
      check_size(0, checked_count(take_word(rest), size));
      const std::size_t number_count = checked_count(take_word(rest), size);
      if (!trimmed(rest).starts_with("OFFSETS")) check_cell_list(rest, number_count, is_binary);
    });
  }
}

}  // namespace palatrace
