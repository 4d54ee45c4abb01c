#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

struct PointPair {
  Vec3 source_mm;
  Vec3 target_mm;
  double weight = 1;
};

/// The rigid `target_from_source` with the least weighted sum of squared distances. Never a reflection.
Pose fit_rigid(std::span<const PointPair> pairs);

}  // namespace palatrace
