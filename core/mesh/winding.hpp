#pragma once

#include "core/mesh/adjacency.hpp"

namespace palatrace {

/// Which faces of a welded mesh must be turned over so that all of them face outward.
std::vector<char> inward_faces(const Mesh& mesh, FaceNeighbours neighbours);

}  // namespace palatrace
