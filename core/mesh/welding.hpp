#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// For each vertex, the first that lies at exactly the same place.
std::vector<Index> first_coincident_vertices(std::span<const Vec3> vertices_mm);

/// For each face, the first with the same three vertices in any order.
std::vector<Index> first_equal_faces(std::span<const Face> faces);

/// Makes the faces share coincident vertices. Vertices and faces keep their numbers.
void weld(Mesh& mesh);

/// A face that is not part of the surface keeps its place in the mesh, with three equal corners.
inline void collapse(Face& face) { face[1] = face[2] = face[0]; }
inline bool is_collapsed(const Face& face) { return face[0] == face[1] || face[1] == face[2] || face[2] == face[0]; }

}  // namespace palatrace
