#include "core/views/view.hpp"

namespace palatrace {

Pose view_looking_at(const Vec3& target_mm, const Vec3& toward_viewer, double roll_rad) {
  const Vec3 z = toward_viewer.normalized();
  const Vec3 axis = z.cross(Vec3::UnitZ());
  const Vec3 unit_axis = axis.norm() > 1e-9 ? axis.normalized() : Vec3::UnitX();
  Pose view_from_mesh = Pose::Identity();
  view_from_mesh.linear() =
      rotation_from_vector(roll_rad * Vec3::UnitZ()) * rotation_from_vector(std::atan2(axis.norm(), z.z()) * unit_axis);
  view_from_mesh.translation() = -(view_from_mesh.linear() * target_mm);
  return view_from_mesh;
}

Vec3 tilted_direction(double tilt_rad, double azimuth_rad) {
  return {std::sin(tilt_rad) * std::sin(azimuth_rad), std::sin(tilt_rad) * std::cos(azimuth_rad), std::cos(tilt_rad)};
}

Camera level_camera(const Vec3& target_mm, double tilt_rad, double azimuth_rad, int width_px, int height_px,
                    double pixel_mm) {
  return {view_looking_at(target_mm, tilted_direction(tilt_rad, azimuth_rad), azimuth_rad), width_px, height_px,
          pixel_mm};
}

View render_view(const Mesh& mesh, const RayCaster& caster, const Camera& camera) {
  constexpr double standoff_mm = 120;
  const Pose mesh_from_view = camera.view_from_mesh.inverse();
  const Vec3 backward = mesh_from_view.linear().col(2);
  const bool has_perspective = camera.distance_mm > 0;
  const Vec3 eye_mm = mesh_from_view.translation() + camera.distance_mm * backward;
  View view{camera, {}};
  view.pixels.reserve(static_cast<std::size_t>(camera.width_px) * camera.height_px);
  for (int row = 0; row < camera.height_px; ++row) {
    for (int column = 0; column < camera.width_px; ++column) {
      const Vec3 through_mm = mesh_from_view * Vec3((column - (camera.width_px - 1) / 2.0) * camera.pixel_mm,
                                                    (row - (camera.height_px - 1) / 2.0) * camera.pixel_mm, 0);
      const Vec3 origin_mm = has_perspective ? eye_mm : Vec3(through_mm + standoff_mm * backward);
      const Vec3 direction = has_perspective ? (through_mm - eye_mm).normalized() : Vec3(-backward);
      if (const auto hit = caster.cast(origin_mm, direction)) {
        const Vec3 normal = mesh.normal(hit->face);
        view.pixels.push_back({hit->face, origin_mm + hit->distance_mm * direction,
                               normal.dot(direction) > 0 ? Vec3(-normal) : normal, hit->u, hit->v});
      } else {
        view.pixels.push_back({no_index, Vec3::Zero(), Vec3::Zero()});
      }
    }
  }
  return view;
}

}  // namespace palatrace
