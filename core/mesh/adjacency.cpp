#include "core/mesh/adjacency.hpp"

#include <numeric>

#include "core/mesh/welding.hpp"

namespace palatrace {

FaceNeighbours face_neighbours(const Mesh& mesh) {
  // Edges are bucketed by their lower vertex, which is several times quicker than hashing them.
  struct Side {
    Index upper_vertex;
    Index corner;
  };
  const auto for_each_side = [&](auto visit) {
    for (Index face = 0; face < mesh.faces.size(); ++face) {
      const Face& corners = mesh.faces[face];
      if (is_collapsed(corners)) continue;
      for (Index i = 0; i < 3; ++i) {
        const auto [lower, upper] = std::minmax(corners[i], corners[(i + 1) % 3]);
        visit(lower, Side{upper, 3 * face + i});
      }
    }
  };
  std::vector<Index> starts(mesh.vertices_mm.size() + 1, 0);
  for_each_side([&](Index lower, Side) { ++starts[lower + 1]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Side> sides(starts.back());
  std::vector<Index> ends = starts;
  for_each_side([&](Index lower, Side side) { sides[ends[lower]++] = side; });

  FaceNeighbours neighbours(mesh.faces.size(), {no_index, no_index, no_index});
  for (std::size_t vertex = 0; vertex < mesh.vertices_mm.size(); ++vertex) {
    const std::span bucket(sides.data() + starts[vertex], sides.data() + ends[vertex]);
    std::ranges::sort(bucket, {}, [](Side side) { return std::uint64_t{side.upper_vertex} << 32 | side.corner; });
    for (std::size_t i = 0; i + 1 < bucket.size(); ++i) {
      if (bucket[i].upper_vertex != bucket[i + 1].upper_vertex) continue;
      const Index first = bucket[i].corner;
      const Index second = bucket[++i].corner;
      neighbours[first / 3][first % 3] = second / 3;
      neighbours[second / 3][second % 3] = first / 3;
    }
  }
  return neighbours;
}

std::vector<std::vector<Index>> connected_regions(const FaceNeighbours& neighbours,
                                                  const std::function<bool(Index, Index)>& joined) {
  std::vector<std::vector<Index>> regions;
  std::vector<char> reached(neighbours.size(), 0);
  for (Index seed = 0; seed < neighbours.size(); ++seed) {
    if (reached[seed]) continue;
    reached[seed] = 1;
    regions.push_back(spread(neighbours, {seed}, [&](Index from, Index to) {
      return !reached[to] && joined(from, to) && !std::exchange(reached[to], 1);
    }));
  }
  return regions;
}

}  // namespace palatrace
