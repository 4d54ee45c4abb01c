#pragma once

#include <functional>
#include <utility>

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// For each face, the face across its edge from corner i to corner i + 1, or `no_index`.
/// Where more than two faces share an edge, they are paired in their order.
using FaceNeighbours = std::vector<std::array<Index, 3>>;

FaceNeighbours face_neighbours(const Mesh& mesh);

/// Spreads from `faces` to their neighbours, the nearest first, and gives all that it reached in that order.
/// `enter(from, to)` says whether to step over an edge, and must refuse a face that it has entered before.
template <typename Enter>
std::vector<Index> spread(const FaceNeighbours& neighbours, std::vector<Index> faces, Enter enter) {
  for (std::size_t next = 0; next < faces.size(); ++next) {
    const Index from = faces[next];
    for (const Index to : neighbours[from]) {
      if (to != no_index && enter(from, to)) faces.push_back(to);
    }
  }
  return faces;
}

/// Each face without a value takes that of the nearest face that has one, counted in steps.
template <typename Value>
void fill_from_nearest(const FaceNeighbours& neighbours, std::vector<char> has_value, std::vector<Value>& values) {
  std::vector<Index> givers;
  for (Index face = 0; face < values.size(); ++face) {
    if (has_value[face]) givers.push_back(face);
  }
  spread(neighbours, std::move(givers), [&](Index from, Index to) {
    if (std::exchange(has_value[to], 1)) return false;
    values[to] = values[from];
    return true;
  });
}

/// Groups of faces that are connected through neighbours for which `joined` holds.
std::vector<std::vector<Index>> connected_regions(const FaceNeighbours& neighbours,
                                                  const std::function<bool(Index, Index)>& joined);

}  // namespace palatrace
