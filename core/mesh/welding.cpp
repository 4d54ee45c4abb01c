#include "core/mesh/welding.hpp"

#include <meshoptimizer.h>

namespace palatrace {
namespace {

template <typename Item>
std::vector<Index> first_with_equal_bytes(const std::vector<Item>& items) {
  std::vector<Index> groups(items.size());
  const std::size_t group_count =
      meshopt_generateVertexRemap(groups.data(), nullptr, items.size(), items.data(), items.size(), sizeof(Item));
  std::vector<Index> firsts(group_count, no_index);
  for (Index item = 0; item < groups.size(); ++item) {
    Index& first = firsts[groups[item]];
    if (first == no_index) first = item;
    groups[item] = first;
  }
  return groups;
}

}  // namespace

std::vector<Index> first_coincident_vertices(std::span<const Vec3> vertices_mm) {
  std::vector<Vec3> places(vertices_mm.begin(), vertices_mm.end());
  for (Vec3& place : places) place.array() += 0.0;  // Turns -0 into 0.
  return first_with_equal_bytes(places);
}

std::vector<Index> first_equal_faces(std::span<const Face> faces) {
  std::vector<Face> sorted(faces.begin(), faces.end());
  for (Face& face : sorted) std::ranges::sort(face);
  return first_with_equal_bytes(sorted);
}

void weld(Mesh& mesh) {
  const std::vector<Index> firsts = first_coincident_vertices(mesh.vertices_mm);
  for (Face& face : mesh.faces) {
    for (Index& corner : face) corner = firsts[corner];
  }
}

}  // namespace palatrace
