#include "core/anatomy/corrections.hpp"

#include "core/mesh/welding.hpp"

namespace palatrace {

std::vector<Index> Marks::faces_with(Mark mark) const {
  std::vector<Index> faces;
  for (Index face = 0; face < bits.size(); ++face) {
    if (has(face, mark)) faces.push_back(face);
  }
  return faces;
}

Mesh without_trimmed(Mesh surface, const Marks& marks) {
  for (const Index face : marks.faces_with(Mark::trimmed)) collapse(surface.faces[face]);
  return surface;
}

}  // namespace palatrace
