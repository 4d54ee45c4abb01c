#pragma once

#include "ui/presentation/display_surface.hpp"

namespace palatrace {

using FacesByLabel = std::map<Label, std::vector<Face>>;

FacesByLabel full_faces_by_label(const DisplaySurface& surface);

/// About `face_count` faces over the surface's own vertices, so that its colours and its animation still apply.
FacesByLabel coarse_faces_by_label(const DisplaySurface& surface, std::size_t face_count);

}  // namespace palatrace
