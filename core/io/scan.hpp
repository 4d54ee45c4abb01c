#pragma once

#include <filesystem>
#include <string>

#include "core/io/mesh_file.hpp"
#include "core/io/scan_source.hpp"

namespace palatrace {

/// A scan as it was read.
struct Scan {
  std::string file_name;
  /// The file's triangles in their order and coordinates, scaled to millimetres, welded and wound outward.
  /// A face that is not part of the surface, such as a duplicate, keeps its place with three equal corners.
  Mesh surface;
  Labels labels;  ///< Empty when the file has none.
  std::vector<std::string> notices;
  Appearance appearance;
  bool synthetic = false;
  ScanSource source;
};

/// Throws ReadError.
Scan read_scan(const std::filesystem::path& path);

/// The same for bytes in memory, whose format `file_name` tells.
Scan parse_scan(std::string file_name, ScanSource source);

/// What the scan's file holds, before any repair.
MeshFile original_mesh_file(const Scan& scan);

/// The extensions that can be read, in lower case, as in ".ply".
std::vector<std::string> scan_extensions();

}  // namespace palatrace
