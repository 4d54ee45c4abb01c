#pragma once

#include "core/anatomy/arch.hpp"

namespace palatrace {

struct SurfaceSample {
  Vec3 point_mm;
  Vec3 normal;
  double area_mm2;
};

/// The faces of a crown, without those that lie too far off to belong to it.
std::vector<SurfaceSample> crown_samples(const Mesh& mesh, std::span<const Index> faces);

/// Gives a crown, whose centre and arch axes are known, its own axes and its landmarks, or those `placed`.
void find_axes_and_landmarks(Crown& crown, Tooth tooth, std::span<const SurfaceSample> samples,
                             const CrownFrame& placed);

}  // namespace palatrace
