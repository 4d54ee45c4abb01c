#pragma once

#include "core/io/scan.hpp"

namespace palatrace {

/// Binary, with the file's comments, colours and labels. Coordinates are doubles only where floats would change them.
std::string ply_bytes(const MeshFile& file);

/// Binary, without collapsed faces. `title` is cut at 80 bytes.
std::string stl_bytes(const Mesh& mesh, std::string title);

/// The scan's original vertices and triangles, in their order and units, with `labels` on faces and on vertices.
MeshFile labelled_original(const Scan& scan, const Labels& labels);

/// The same on the repaired surface, in millimetres and moved by `target_from_scan`. `labels` may be empty.
MeshFile labelled_surface(const Scan& scan, const Labels& labels, const Pose& target_from_scan = Pose::Identity());

}  // namespace palatrace
