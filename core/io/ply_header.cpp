#include "core/io/ply_header.hpp"

#include <array>
#include <utility>

#include "core/base/error.hpp"
#include "core/io/mesh_file.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

struct TypeName {
  std::string_view name;
  std::string_view alias;
  std::size_t byte_size;
};

// In the order of NumberType.
constexpr std::array<TypeName, 11> type_names{{{"", "", 0},
                                               {"int8", "char", 1},
                                               {"uint8", "uchar", 1},
                                               {"int16", "short", 2},
                                               {"uint16", "ushort", 2},
                                               {"int32", "int", 4},
                                               {"uint32", "uint", 4},
                                               {"int64", "long", 8},
                                               {"uint64", "ulong", 8},
                                               {"float32", "float", 4},
                                               {"float64", "double", 8}}};

NumberType parse_type(std::string_view word) {
  const auto found =
      std::ranges::find_if(type_names, [&](const TypeName& type) { return type.name == word || type.alias == word; });
  if (word.empty() || found == type_names.end()) throw ReadError("its PLY header names an unknown type of number");
  return static_cast<NumberType>(found - type_names.begin());
}

Encoding parse_encoding(std::string_view word) {
  if (word == "ascii") return Encoding::ascii;
  if (word == "binary_little_endian") return Encoding::little_endian;
  if (word == "binary_big_endian") return Encoding::big_endian;
  throw ReadError("its PLY header names an unknown format");
}

PlyProperty parse_property(std::string_view words) {
  PlyProperty property{};
  std::string_view type = take_word(words);
  if (type == "list") {
    property.count_type = parse_type(take_word(words));
    type = take_word(words);
  }
  property.type = parse_type(type);
  property.name = lower_case(std::string(take_word(words)));
  return property;
}

PlyElement parse_element(std::string_view words) {
  std::string name = lower_case(std::string(take_word(words)));
  const auto count = parse_number<std::size_t>(take_word(words));
  if (!count) throw ReadError("its PLY header has a count that is not a whole number");
  return {std::move(name), *count, {}};
}

// Done before anything is allocated, so that a wrong count costs nothing.
void check_counts(const PlyHeader& header, std::size_t body_size) {
  std::size_t bytes_left = body_size + 1;  // The last word of a text needs no space after it.
  for (const PlyElement& element : header.elements) {
    std::size_t least_row_bytes = 0;
    for (const PlyProperty& property : element.properties) {
      const NumberType first = property.count_type == NumberType::none ? property.type : property.count_type;
      least_row_bytes += header.encoding == Encoding::ascii ? 2 : type_names[std::to_underlying(first)].byte_size;
    }
    if (least_row_bytes == 0) continue;
    if (element.count > bytes_left / least_row_bytes)
      throw ReadError("it is cut short: its header promises more than it holds");
    bytes_left -= element.count * least_row_bytes;
    check_size(element.name == "vertex" ? element.count : 0, element.name == "face" ? element.count : 0);
  }
}

}  // namespace

PlyHeader parse_ply_header(std::string_view bytes, std::uintmax_t file_size) {
  const std::size_t unread_size = file_size - bytes.size();
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  if (lower_case(std::string(take_word(bytes))) != "ply") throw ReadError("it is not a PLY file");
  PlyHeader header;
  bool has_format = false;
  while (true) {
    // Exactly one line end is taken, since binary data may itself start with a newline byte.
    const std::size_t line_end = bytes.find('\n');
    if (line_end == std::string_view::npos) throw ReadError("it is cut short: its PLY header has no end");
    std::string_view words = bytes.substr(0, line_end);
    bytes.remove_prefix(line_end + 1);

    const std::string_view keyword = take_word(words);
    if (keyword == "end_header") break;
    if (keyword == "format") {
      header.encoding = parse_encoding(take_word(words));
      has_format = true;
    } else if (keyword == "comment" || keyword == "obj_info") {
      header.comments.emplace_back(trimmed(words));
    } else if (keyword == "element") {
      header.elements.push_back(parse_element(words));
    } else if (keyword == "property") {
      if (header.elements.empty()) throw ReadError("its PLY header has a property before any element");
      header.elements.back().properties.push_back(parse_property(words));
    }
  }
  if (!has_format) throw ReadError("its PLY header names no format");
  header.body = bytes;
  check_counts(header, bytes.size() + unread_size);
  return header;
}

}  // namespace palatrace
