#pragma once

#include <functional>

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// For each face, the face across its edge from corner i to corner i + 1, or `no_index`.
/// Where more than two faces share an edge, they are paired in their order.
using FaceNeighbours = std::vector<std::array<Index, 3>>;

FaceNeighbours face_neighbours(const Mesh& mesh);

/// Groups of faces that are connected through neighbours for which `joined` holds.
std::vector<std::vector<Index>> connected_regions(const FaceNeighbours& neighbours,
                                                  const std::function<bool(Index, Index)>& joined);

}  // namespace palatrace
