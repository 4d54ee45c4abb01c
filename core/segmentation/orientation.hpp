#pragma once

#include "core/network/network.hpp"

namespace palatrace {

struct Orientation {
  Pose jaw_from_mesh = Pose::Identity();
  /// How far the network's picture of the jaw is from any rigid pose of the mesh. Large for what is no arch.
  double misfit_mm = std::numeric_limits<double>::infinity();
  double lower_jaw_logit = 0;
};

/// Finds the jaw's frame of a mesh that is centred on the origin, in any pose.
Orientation find_orientation(const Mesh& mesh, const RayCaster& caster, const Network& network);

}  // namespace palatrace
