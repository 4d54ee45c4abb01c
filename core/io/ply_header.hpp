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

/// Throws ReadError with the cause alone, also when the counts promise more than the body can hold.
PlyHeader parse_ply_header(std::string_view bytes);

}  // namespace palatrace
