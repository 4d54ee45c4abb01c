#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// The faces that have an area, and whose centres lie within reach in a straight line.
inline std::vector<Index> faces_around(const Mesh& mesh, const Vec3& centre_mm, double reach_mm) {
  std::vector<Index> faces;
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    if ((mesh.centre_mm(face) - centre_mm).norm() < reach_mm && mesh.area_mm2(face) > 0) faces.push_back(face);
  }
  return faces;
}

}  // namespace palatrace
