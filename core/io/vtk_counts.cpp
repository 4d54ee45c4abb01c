#include "core/io/vtk_counts.hpp"

#include "core/base/error.hpp"
#include "core/io/mesh_file.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

/// Before version 5, each cell is its number of corners and then the corners, as words or as big-endian 32-bit numbers.
void check_cell_list(std::string_view rest, std::size_t number_count, bool is_binary) {
  const auto take_number = [&] {
    if (!is_binary) return checked_count(take_word(rest), no_index);
    if (rest.size() < 4) throw ReadError("it is cut short");
    const std::size_t number = unsigned_from_bytes(rest.substr(0, 4), std::endian::big);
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

std::size_t at_most(std::size_t count, std::size_t most) {
  if (count > most) throw ReadError("it is cut short or damaged: a count does not fit what it holds");
  return count;
}

std::size_t checked_count(std::string_view word, std::size_t most) {
  return at_most(parse_number<std::size_t>(word).value_or(most + 1), most);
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
