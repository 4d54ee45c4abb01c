#include "core/registration/patch.hpp"

namespace palatrace {
namespace {

std::vector<Vec3> positions_mm(std::span<const OrientedPoint> points) {
  std::vector<Vec3> positions;
  positions.reserve(points.size());
  for (const OrientedPoint& point : points) positions.push_back(point.point_mm);
  if (positions.empty()) positions.emplace_back(Vec3::Zero());
  return positions;
}

}  // namespace

std::vector<OrientedPoint> sample_points(const Mesh& mesh, std::span<const Vec3> normals, std::span<const Index> faces,
                                         const Pose& frame_from_mesh) {
  std::vector<OrientedPoint> points;

  for (const Index face : faces) {
    const auto& [a, b, c] = mesh.faces[face];
    // Each face rounds its share in its own way, so that its points do not depend on which other faces are taken.
    const double rounding = std::fmod(std::numbers::phi * face, 1.0);
    const double area_mm2 = std::min(mesh.area_mm2(face), 20.0);  // A base's giant faces must not take all memory.
    const auto count = static_cast<int>(area_mm2 / area_per_point_mm2 + rounding);
    for (int i = 0; i < count; ++i) {
      // A low-discrepancy sequence that starts at the face's centre.
      double u = std::fmod(1.0 / 3 + 0.7548776662 * i, 1.0);
      double v = std::fmod(1.0 / 3 + 0.5698402910 * i, 1.0);
      if (u + v > 1) std::tie(u, v) = std::pair(1 - u, 1 - v);
      const auto blend = [&](std::span<const Vec3> values) -> Vec3 {
        return (1 - u - v) * values[a] + u * values[b] + v * values[c];
      };
      points.push_back({frame_from_mesh * blend(mesh.vertices_mm),
                        frame_from_mesh.linear() * blend(normals).normalized(),
                        std::fmod(std::numbers::sqrt2 * face + std::numbers::sqrt3 * i, 1.0)});
    }
  }
  return points;
}

Patch::Patch(std::vector<OrientedPoint> points) : points_(std::move(points)), index_(positions_mm(points_)) {}

const OrientedPoint* Patch::nearest(const Vec3& query_mm) const {
  return points_.empty() ? nullptr : &points_[index_.nearest(query_mm).point];
}

std::vector<OrientedPoint> thinned(std::span<const OrientedPoint> points, std::size_t count) {
  const double share = std::min(1.0, static_cast<double>(count) / static_cast<double>(points.size()));
  std::vector<OrientedPoint> kept;
  for (const auto& [point_mm, normal, rank] : points) {
    if (rank < share) kept.push_back({point_mm, normal, rank / share});
  }
  return kept;
}

Vec3 mean_point_mm(std::span<const OrientedPoint> points) {
  Vec3 mean_mm = Vec3::Zero();
  for (const OrientedPoint& point : points) mean_mm += point.point_mm / static_cast<double>(points.size());
  return mean_mm;
}

}  // namespace palatrace
