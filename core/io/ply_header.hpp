#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace palatrace {

enum class PlyEncoding { ascii, little_endian, big_endian };
enum class PlyType { none, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

std::size_t byte_size(PlyType type);

struct PlyProperty {
  std::string name;  ///< In lower case.
  PlyType type;
  PlyType count_type = PlyType::none;  ///< Set for a list.
};

struct PlyElement {
  std::string name;
  std::size_t count;
  std::vector<PlyProperty> properties;
};

struct PlyHeader {
  PlyEncoding encoding = PlyEncoding::ascii;
  std::vector<PlyElement> elements;
  std::vector<std::string> comments;
  std::string_view body;
};

/// Throws ReadError with the cause alone, also when the counts promise more than the body can hold.
PlyHeader parse_ply_header(std::string_view bytes);

}  // namespace palatrace
