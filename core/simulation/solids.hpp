#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// A rounded block whose half-edges are the given vectors. `squareness` runs from 0, an ellipsoid, to 1, a box.
/// It has `around` vertices on each ring.
Mesh block(const Vec3& centre_mm, const Vec3& a_mm, const Vec3& b_mm, const Vec3& c_mm, double squareness,
           Index around = 8);

Mesh rod(const Vec3& from_mm, const Vec3& to_mm, double radius_mm, Index around = 8);

void add_quad(Mesh& mesh, const Vec3& a_mm, const Vec3& b_mm, const Vec3& c_mm, const Vec3& d_mm);

/// A steel band around the middle of a crown, whose long axis is `occlusal`. Empty where the crown does not close.
Mesh band(const Mesh& crown, const Vec3& middle_mm, const Vec3& occlusal, double half_height_mm);

}  // namespace palatrace
