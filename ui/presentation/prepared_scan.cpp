#include "ui/presentation/prepared_scan.hpp"

namespace palatrace {
namespace {

Eigen::AlignedBox3d box_around(const Mesh& mesh) {
  Eigen::AlignedBox3d box_mm;
  for (const Vec3& vertex_mm : mesh.vertices_mm) box_mm.extend(vertex_mm);
  return box_mm;
}

}  // namespace

PreparedScan::PreparedScan(std::shared_ptr<const Scan> scan)
    : scan_(std::move(scan)),
      surface_(scan_->surface),
      vertex_normals_(vertex_normals(scan_->surface)),
      box_mm_(box_around(scan_->surface)),
      caster_(transformed(scan_->surface, Pose(Eigen::Translation3d(-box_mm_.center())))) {}

std::optional<SurfacePoint> PreparedScan::first_seen(const Vec3& through_mm, const Vec3& direction,
                                                     const Marks& hidden) const {
  constexpr int most_layers = 16;
  constexpr double step_past_mm = 0.01;
  Vec3 origin_mm = through_mm - box_mm_.center();
  origin_mm -= (origin_mm.dot(direction) + box_mm_.diagonal().norm()) * direction;
  for (int layer = 0; layer < most_layers; ++layer) {
    const std::optional<RayHit> hit = caster_.cast(origin_mm, direction);
    if (!hit) break;
    origin_mm += double{hit->distance_mm} * direction;
    if (!hidden.has(hit->face, Mark::trimmed)) {
      const auto& [a, b, c] = scan_->surface.faces[hit->face];
      const double u = hit->u;
      const double v = hit->v;
      return SurfacePoint{
          hit->face, origin_mm + box_mm_.center(),
          ((1 - u - v) * vertex_normals_[a] + u * vertex_normals_[b] + v * vertex_normals_[c]).normalized()};
    }
    origin_mm += step_past_mm * direction;
  }
  return std::nullopt;
}

}  // namespace palatrace
