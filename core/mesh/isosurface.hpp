#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// Samples of a field on a regular grid.
struct VoxelGrid {
  Vec3 origin_mm;
  double spacing_mm;
  Eigen::Vector3i size;
  std::vector<float> values;

  VoxelGrid(const Eigen::AlignedBox3d& box_mm, double spacing);

  [[nodiscard]] std::size_t index(const Eigen::Vector3i& node) const {
    return (static_cast<std::size_t>(node.x()) * size.y() + node.y()) * size.z() + node.z();
  }
  [[nodiscard]] Vec3 point_mm(const Eigen::Vector3i& node) const {
    return origin_mm + spacing_mm * node.cast<double>();
  }
  /// The node at or below a point, or the nearest such when the point is outside.
  [[nodiscard]] Eigen::Vector3i node_below(const Vec3& position_mm) const;
  [[nodiscard]] double interpolate(const Vec3& position_mm) const;
};

/// The welded surface on which the field is zero, facing its positive side (by surface nets).
Mesh isosurface(const VoxelGrid& grid);

}  // namespace palatrace
