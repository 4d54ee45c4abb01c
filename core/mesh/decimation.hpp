#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// A coarser mesh whose vertices are some of the original's.
struct Decimation {
  Mesh mesh;
  std::vector<Index> source_vertices;  ///< For each vertex, its index in the original.
};

/// Brings a welded mesh down to about `face_count` faces. A smaller mesh only loses its faces without area.
Decimation decimate(const Mesh& mesh, std::size_t face_count);

}  // namespace palatrace
