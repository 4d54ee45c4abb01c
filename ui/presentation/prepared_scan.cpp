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
  return first_seen(std::vector{through_mm}, direction, hidden).front();
}

std::vector<std::optional<SurfacePoint>> PreparedScan::first_seen(std::vector<Vec3> through_mm, const Vec3& direction,
                                                                  const Marks& hidden) const {
  constexpr int most_layers = 16;
  constexpr double step_past_mm = 0.01;
  std::vector<Vec3> origins_mm = std::move(through_mm);
  for (Vec3& origin_mm : origins_mm) {
    origin_mm -= box_mm_.center();
    origin_mm -= (origin_mm.dot(direction) + box_mm_.diagonal().norm()) * direction;
  }
  const std::vector<std::optional<RayHit>> first_hits = caster_.cast(origins_mm, direction);
  std::vector<std::optional<SurfacePoint>> seen(origins_mm.size());
  for (std::size_t ray = 0; ray < seen.size(); ++ray) {
    Vec3& origin_mm = origins_mm[ray];
    std::optional<RayHit> hit = first_hits[ray];
    for (int layer = 1; hit && hidden.has(hit->face, Mark::trimmed); ++layer) {
      origin_mm += (hit->distance_mm + step_past_mm) * direction;
      hit = layer < most_layers ? caster_.cast(origin_mm, direction) : std::nullopt;
    }
    if (!hit) continue;
    const auto& [a, b, c] = scan_->surface.faces[hit->face];
    const double u = hit->u;
    const double v = hit->v;
    seen[ray] = {hit->face, origin_mm + double{hit->distance_mm} * direction + box_mm_.center(),
                 ((1 - u - v) * vertex_normals_[a] + u * vertex_normals_[b] + v * vertex_normals_[c]).normalized()};
  }
  return seen;
}

}  // namespace palatrace
