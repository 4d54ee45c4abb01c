#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

struct Repairs {
  std::size_t scrap_face_count = 0;
  std::vector<Index> turned_faces;  ///< Their second and third corners were exchanged.
};

/// Welds a mesh in any unit, winds it outward, and collapses duplicate faces and far-off scraps. Faces and vertices
/// keep their numbers. A vertex that no face uses is moved onto the surface, so that it widens no bounding box.
/// The coordinates that faces use must be finite.
Repairs repair(Mesh& mesh);

/// The root mean square distance of the surface from its centre: a size that depends on neither pose nor meshing.
double gyration_radius_mm(const Mesh& mesh);

}  // namespace palatrace
