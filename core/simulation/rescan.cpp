#include "core/simulation/rescan.hpp"

#include "core/mesh/isosurface.hpp"
#include "core/mesh/point_index.hpp"
#include "core/views/view.hpp"

namespace palatrace {
namespace {

struct Sample {
  Vec3 point_mm;
  Vec3 normal;
  Label label;
};

std::vector<Sample> visible_samples(const LabelledMesh& parts, const Eigen::AlignedBox3d& box_mm, double pixel_mm) {
  constexpr int view_count = 16;
  constexpr double golden_angle_rad = 2.39996;
  const RayCaster caster(parts.mesh);
  const int size_px = static_cast<int>(box_mm.sizes().head<2>().norm() / pixel_mm);
  std::vector<Sample> samples;
  for (int i = 0; i < view_count; ++i) {
    const double tilt_rad = std::acos(1 - 1.2 * i / (view_count - 1));
    const Pose view_from_mesh = view_looking_at(box_mm.center(), tilted_direction(tilt_rad, i * golden_angle_rad));
    for (const Pixel& pixel : render_view(parts.mesh, caster, {view_from_mesh, size_px, size_px, pixel_mm}).pixels) {
      // A scanner sees no sheet from behind.
      if (pixel.face != no_index && pixel.normal.dot(parts.mesh.area_vector_mm2(pixel.face)) > 0)
        samples.push_back({pixel.point_mm, pixel.normal, parts.labels[pixel.face]});
    }
  }
  return samples;
}

/// The mean height over the tangent planes of the samples nearby, and NaN where there are none.
void fill_with_heights(VoxelGrid& grid, std::span<const Sample> samples) {
  std::vector<float> weights(grid.values.size(), 0);
  for (const Sample& sample : samples) {
    const Eigen::Vector3i first = grid.node_below(sample.point_mm).array() - 1;
    for (int step = 0; step < 64; ++step) {
      const Eigen::Vector3i node = first + Eigen::Vector3i(step / 16, step / 4 % 4, step % 4);
      const Vec3 offset_mm = grid.point_mm(node) - sample.point_mm;
      const double closeness = 1 - offset_mm.squaredNorm() / square(2 * grid.spacing_mm);
      if (closeness <= 0) continue;
      const double weight = square(square(closeness));
      weights[grid.index(node)] += static_cast<float>(weight);
      grid.values[grid.index(node)] += static_cast<float>(weight * offset_mm.dot(sample.normal));
    }
  }
  for (std::size_t node = 0; node < weights.size(); ++node)
    grid.values[node] = weights[node] > 0 ? grid.values[node] / weights[node] : std::numeric_limits<float>::quiet_NaN();
}

}  // namespace

LabelledMesh rescan(const LabelledMesh& parts, double spacing_mm, const Vec3& grid_shift_mm) {
  Eigen::AlignedBox3d box_mm;
  for (const Vec3& vertex : parts.mesh.vertices_mm) box_mm.extend(vertex);
  const std::vector<Sample> samples = visible_samples(parts, box_mm, 1.2 * spacing_mm);
  const Vec3 margin_mm = Vec3::Constant(4 * spacing_mm) + grid_shift_mm.cwiseAbs();
  VoxelGrid grid({box_mm.min() - margin_mm, box_mm.max() + margin_mm}, spacing_mm);
  fill_with_heights(grid, samples);

  LabelledMesh scan{isosurface(grid), {}};
  scan.labels.resize(scan.mesh.faces.size());
  scan = filtered(scan, [&](Index face) { return scan.mesh.centre_mm(face).allFinite(); });
  std::vector<Vec3> points_mm;
  points_mm.reserve(samples.size());
  for (const Sample& sample : samples) points_mm.push_back(sample.point_mm);
  const PointIndex index(std::move(points_mm));
  for (Index face = 0; face < scan.labels.size(); ++face)
    scan.labels[face] = samples[index.nearest(scan.mesh.centre_mm(face)).point].label;
  return scan;
}

}  // namespace palatrace
