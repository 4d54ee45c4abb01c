#pragma once

#include <string_view>

#include "core/io/mesh_file.hpp"

namespace palatrace {

/// Throws ReadError with the cause alone.
MeshFile parse_ply(std::string_view bytes);

}  // namespace palatrace
