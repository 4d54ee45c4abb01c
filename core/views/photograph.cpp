#include "core/views/photograph.hpp"

#include <algorithm>

namespace palatrace {
namespace {

constexpr double ambient = 0.25;

double brightness(const Pixel& pixel, const Light& light, const RayCaster& caster) {
  if (light.kind == Lighting::none) return 1;
  const Vec3 axis_mm = light.position_mm - light.aim_mm;
  const Vec3 to_light_mm = light.kind == Lighting::spot ? Vec3(light.position_mm - pixel.point_mm) : axis_mm;
  const Vec3 to_light = to_light_mm.normalized();
  const double facing = pixel.normal.dot(to_light);
  if (facing <= 0) return ambient;
  const auto blocker = caster.cast(pixel.point_mm + 0.02 * pixel.normal, to_light);
  if (blocker && (light.kind == Lighting::distant || blocker->distance_mm < to_light_mm.norm())) return ambient;
  // Both are 1 for a distant light.
  const double falloff = axis_mm.squaredNorm() / to_light_mm.squaredNorm();
  const double cone = std::pow(std::max(0.0, to_light.dot(axis_mm.normalized())), 6);
  return ambient + (1 - ambient) * light.strength * facing * falloff * cone;
}

}  // namespace

Camera random_camera(const Vec3& aim_mm, int size_px, Random& random) {
  const double tilt_rad = std::acos(random.uniform(0, 1));
  const Vec3 side = tilted_direction(tilt_rad, random.uniform(0, 2 * std::numbers::pi));
  return {view_looking_at(aim_mm, side, random.uniform(0, 2 * std::numbers::pi)), size_px, size_px,
          random.uniform(80, 95) / size_px, random.uniform(80, 250)};
}

Light random_light(const Camera& camera, Random& random) {
  const Pose mesh_from_view = camera.view_from_mesh.inverse();
  const auto kind = static_cast<Lighting>(random.index(3));
  const double tilt_rad = radians(random.uniform(15, 55));
  const Vec3 side = tilted_direction(tilt_rad, random.uniform(0, 2 * std::numbers::pi));
  return {kind, mesh_from_view * (random.uniform(55, 85) * side), mesh_from_view.translation(),
          kind == Lighting::spot ? random.uniform(0.6, 1.5) : 1};
}

std::vector<std::uint8_t> photograph(const Mesh& mesh, const RayCaster& caster, const Camera& camera,
                                     const Light& light, const SurfaceColour& colour) {
  Camera doubled = camera;
  doubled.width_px *= 2;
  doubled.height_px *= 2;
  doubled.pixel_mm /= 2;
  const View view = render_view(mesh, caster, doubled);
  std::vector<std::uint8_t> bytes;
  for (int row = camera.height_px - 1; row >= 0; --row) {
    for (int column = 0; column < camera.width_px; ++column) {
      Vec3 sum = Vec3::Zero();
      for (int part = 0; part < 4; ++part) {
        const Pixel& pixel = view.pixels[(2 * row + part / 2) * doubled.width_px + 2 * column + part % 2];
        if (pixel.face != no_index) sum += (brightness(pixel, light, caster) * colour(pixel)).cwiseMin(1);
      }
      for (const double value : sum) bytes.push_back(static_cast<std::uint8_t>(std::lround(255 * value / 4)));
    }
  }
  return bytes;
}

std::vector<std::uint8_t> label_picture(const View& view, const Labels& labels) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(view.pixels.size());
  for (int row = view.camera.height_px - 1; row >= 0; --row) {
    for (int column = 0; column < view.camera.width_px; ++column) {
      const Index face = view.pixels[row * view.camera.width_px + column].face;
      bytes.push_back(std::to_underlying(face == no_index ? Label::gum : labels[face]));
    }
  }
  return bytes;
}

}  // namespace palatrace
