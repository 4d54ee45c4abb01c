#pragma once

#include "core/io/mesh_file.hpp"
#include "core/io/scan_source.hpp"

namespace palatrace {

/// Keeps the file's vertices and their order, which Assimp does not. Throws ReadError with the cause alone.
MeshFile parse_obj(std::string_view bytes, Companions& companions);

}  // namespace palatrace
