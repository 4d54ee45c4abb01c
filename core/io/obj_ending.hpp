#pragma once

#include "core/io/mesh_file.hpp"

namespace palatrace {

/// OBJ has no counts and no last word, so this looks for the traces of a cut. Throws ReadError with the cause alone.
void check_obj_is_whole(const MeshFile& file, bool ends_with_line_end);

}  // namespace palatrace
