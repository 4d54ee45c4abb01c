#pragma once

#include "core/io/mesh_file.hpp"

namespace palatrace {

/// These throw ReadError with the cause alone. Labels of other programs are turned into ours.
MeshFile parse_vtp(std::string_view bytes);
MeshFile parse_legacy_vtk(std::string_view bytes);

/// With `face_labels` and `vertex_labels` as arrays named "FDI".
std::string vtp_bytes(const MeshFile& file);

}  // namespace palatrace
