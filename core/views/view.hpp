#pragma once

#include "core/mesh/ray_caster.hpp"

namespace palatrace {

/// The view's origin is the image's centre, x runs along rows, and z points at the viewer.
struct Camera {
  Pose view_from_mesh = Pose::Identity();
  int width_px = 0;
  int height_px = 0;
  double pixel_mm = 0;     ///< At the view's origin.
  double distance_mm = 0;  ///< From the origin to the eye, for perspective. 0 makes the camera orthographic.

  /// Column and row, with pixel centres at whole numbers, and then height toward the viewer in millimetres.
  [[nodiscard]] Vec3 project(const Vec3& point_mm) const {
    const Vec3 seen_mm = view_from_mesh * point_mm;
    const double step_mm = distance_mm > 0 ? pixel_mm * (1 - seen_mm.z() / distance_mm) : pixel_mm;
    return {seen_mm.x() / step_mm + (width_px - 1) / 2.0, seen_mm.y() / step_mm + (height_px - 1) / 2.0, seen_mm.z()};
  }
};

/// Looks at a point from the given side. From +z with no roll, the view's axes are the mesh's.
Pose view_looking_at(const Vec3& target_mm, const Vec3& toward_viewer, double roll_rad = 0);

/// Tilted away from +z, toward an azimuth that is counted from +y to +x.
Vec3 tilted_direction(double tilt_rad, double azimuth_rad);

/// Looks at a point from `tilted_direction`, with the plane z = 0 along the view's rows.
Camera level_camera(const Vec3& target_mm, double tilt_rad, double azimuth_rad, int width_px, int height_px,
                    double pixel_mm);

struct Pixel {
  Index face = no_index;
  Vec3 point_mm;
  Vec3 normal;  ///< Turned to the viewer, so that a mesh's winding does not matter.
  float u = 0;  ///< The weight of the face's second corner.
  float v = 0;  ///< The weight of its third.
};

struct View {
  Camera camera;
  std::vector<Pixel> pixels;  ///< Row by row.
};

View render_view(const Mesh& mesh, const RayCaster& caster, const Camera& camera);

/// Numbers for each pixel, row by row, with a pixel's channels together.
struct Image {
  Image() = default;
  Image(const Camera& camera, int channel_count)
      : width_px(camera.width_px),
        height_px(camera.height_px),
        channels(channel_count),
        values(pixel_count() * channel_count, 0.0F) {}

  [[nodiscard]] std::size_t pixel_count() const { return static_cast<std::size_t>(width_px) * height_px; }
  Eigen::Map<Eigen::VectorXf> operator[](std::size_t pixel) { return {values.data() + pixel * channels, channels}; }
  Eigen::Map<const Eigen::VectorXf> operator[](std::size_t pixel) const {
    return {values.data() + pixel * channels, channels};
  }

  int width_px = 0;
  int height_px = 0;
  int channels = 0;
  std::vector<float> values;
};

}  // namespace palatrace
