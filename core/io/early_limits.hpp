#pragma once

#include <string_view>

namespace palatrace {

// Assimp parses a whole file before it tells its size, and takes the first part of a text STL for the whole.
// These look first, and throw ReadError with the cause alone.

void check_stl(std::string_view bytes);
void check_gltf(std::string_view bytes);  ///< As text or binary.
void check_3mf(std::string_view bytes);

}  // namespace palatrace
