#pragma once

#include <cstdint>
#include <string_view>

namespace palatrace {

// Assimp parses a whole file before it tells its size, and takes the first part of a text STL for the whole.
// These look first, and throw ReadError with the cause alone.

/// Returns the file without the padding that some programs leave after the last binary face.
std::string_view checked_stl(std::string_view bytes);
void check_gltf(std::string_view bytes);  ///< As text or binary.
void check_3mf(std::string_view bytes);

/// From the first bytes of a PLY or STL, so that one past the limits need not be read. Lets any other file pass.
void check_header(std::string_view extension, std::string_view start, std::uintmax_t file_size);

}  // namespace palatrace
