#pragma once

#include <filesystem>
#include <string>

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// A scan as it was read.
struct Scan {
  std::string file_name;
  /// The file's triangles in their order and coordinates, scaled to millimetres, welded and wound outward.
  /// A face that is not part of the surface, such as a duplicate, keeps its place with three equal corners.
  Mesh surface;
  Labels labels;  ///< Empty when the file has none.
  std::vector<std::string> notices;
};

/// Throws ReadError.
Scan read_scan(const std::filesystem::path& path);

}  // namespace palatrace
