#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/io/number_stream.hpp"

namespace palatrace {

struct PlyProperty {
  std::string name;  ///< In lower case.
  NumberType type;
  NumberType count_type = NumberType::none;  ///< Set for a list.
};

struct PlyElement {
  std::string name;
  std::size_t count;
  std::vector<PlyProperty> properties;
};

struct PlyHeader {
  Encoding encoding = Encoding::ascii;
  std::vector<PlyElement> elements;
  std::vector<std::string> comments;
  std::string_view body;
};

/// `bytes` may be only the file's start. Throws ReadError with the cause alone, also when the counts are past the
/// limits or promise more than the file can hold.
PlyHeader parse_ply_header(std::string_view bytes, std::uintmax_t file_size);

}  // namespace palatrace
