#pragma once

#include "core/mesh/point_index.hpp"

namespace palatrace {

struct OrientedPoint {
  Vec3 point_mm;
  Vec3 normal;
};

/// Points spread evenly by area over some faces, so that a fit does not depend on how a surface was meshed.
class Patch {
 public:
  static constexpr double area_per_point_mm2 = 0.035;

  /// `normals` are those of the mesh's vertices. The points are given in `frame_from_mesh`.
  Patch(const Mesh& mesh, std::span<const Vec3> normals, std::span<const Index> faces, const Pose& frame_from_mesh);

  [[nodiscard]] const std::vector<OrientedPoint>& points() const { return points_; }
  [[nodiscard]] double area_mm2() const { return area_per_point_mm2 * static_cast<double>(points_.size()); }

  /// The point nearest to the query, or null in an empty patch.
  [[nodiscard]] const OrientedPoint* nearest(const Vec3& query_mm) const;

 private:
  std::vector<OrientedPoint> points_;
  PointIndex index_;
};

/// At most `count` of the points, spread evenly through them.
std::vector<OrientedPoint> thinned(std::span<const OrientedPoint> points, std::size_t count);

Vec3 mean_point_mm(std::span<const OrientedPoint> points);

}  // namespace palatrace
