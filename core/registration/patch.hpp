#pragma once

#include "core/mesh/point_index.hpp"

namespace palatrace {

struct OrientedPoint {
  Vec3 point_mm;
  Vec3 normal;
  double rank = 0;  ///< From 0 to 1, and the same whichever other faces were sampled. Thinning keeps the lowest.
};

/// Points spread evenly by area over some faces, so that a fit does not depend on how a surface was meshed.
/// `normals` are those of the mesh's vertices.
std::vector<OrientedPoint> sample_points(const Mesh& mesh, std::span<const Vec3> normals, std::span<const Index> faces,
                                         const Pose& frame_from_mesh);

inline constexpr double area_per_point_mm2 = 0.035;

inline double area_of_mm2(std::span<const OrientedPoint> points) {
  return area_per_point_mm2 * static_cast<double>(points.size());
}

/// Sampled points that can be searched.
class Patch {
 public:
  explicit Patch(std::vector<OrientedPoint> points);

  [[nodiscard]] const std::vector<OrientedPoint>& points() const { return points_; }
  [[nodiscard]] double area_mm2() const { return area_of_mm2(points_); }

  /// The point nearest to the query, or null in an empty patch.
  [[nodiscard]] const OrientedPoint* nearest(const Vec3& query_mm) const;

 private:
  std::vector<OrientedPoint> points_;
  PointIndex index_;
};

/// About `count` of the points, spread evenly through them. A few points more or less hardly change the choice, so that
/// labels which differ at a border give the same fit.
std::vector<OrientedPoint> thinned(std::span<const OrientedPoint> points, std::size_t count);

Vec3 mean_point_mm(std::span<const OrientedPoint> points);

}  // namespace palatrace
