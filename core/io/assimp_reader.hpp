#pragma once

#include "core/io/mesh_file.hpp"
#include "core/io/scan_source.hpp"

namespace palatrace {

/// STL, glTF and 3MF. `extension` is in lower case, with its dot. Throws ReadError with the cause alone.
MeshFile parse_with_assimp(std::string_view bytes, const std::string& extension, Companions& companions);

}  // namespace palatrace
