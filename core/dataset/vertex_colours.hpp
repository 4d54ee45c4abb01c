#pragma once

#include <Eigen/Core>
#include <vector>

namespace palatrace {

/// For each vertex, red, green and blue from 0 to 1. Empty for a scan with no colour.
using VertexColours = std::vector<Eigen::Vector3f>;

}  // namespace palatrace
