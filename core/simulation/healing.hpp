#pragma once

#include <functional>

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// The vertices, with the faces whose label `is_removed` relaxed to a membrane across their border.
std::vector<Vec3> healed_vertices(const LabelledMesh& arch, const std::function<bool(Label)>& is_removed);

/// Moves each vertex by `share` of the way to the mean of its neighbours. The scan's rim stays.
void smooth(Mesh& mesh, double share);

}  // namespace palatrace
