#pragma once

#include "core/movement/comparison.hpp"
#include "core/registration/jaw_surfaces.hpp"

namespace palatrace {

/// For a crown that the other scan's labels lack. It gets `status` unless it is on that scan all the same, where the
/// labelling missed it or merged it with a neighbour. `other_from_own` is between the jaws' frames.
ToothResult judge_lone_crown(Tooth tooth, const JawSurfaces& own, const Mesh& other_surface, const JawSurfaces& other,
                             const Pose& other_from_own, ToothStatus status);

}  // namespace palatrace
