#include "core/simulation/solids.hpp"

#include "core/mesh/ray_caster.hpp"

namespace palatrace {

Mesh block(const Vec3& centre_mm, const Vec3& a_mm, const Vec3& b_mm, const Vec3& c_mm, double squareness,
           Index around) {
  const Index rings = around / 2 + 1;
  Mesh mesh;
  for (Index ring = 0; ring < rings; ++ring) {
    const double polar_rad = std::numbers::pi * ring / (rings - 1);
    for (Index step = 0; step < around; ++step) {
      const double turn_rad = 2 * std::numbers::pi * step / around;
      Vec3 unit(std::sin(polar_rad) * std::cos(turn_rad), std::sin(polar_rad) * std::sin(turn_rad),
                std::cos(polar_rad));
      unit /= std::lerp(1.0, unit.cwiseAbs().maxCoeff(), squareness);
      mesh.vertices_mm.emplace_back(centre_mm + unit.x() * a_mm + unit.y() * b_mm + unit.z() * c_mm);
      if (ring == 0) continue;
      const Index here = ring * around + step;
      const Index next = ring * around + (step + 1) % around;
      mesh.faces.insert(mesh.faces.end(), {{here, next, next - around}, {here, next - around, here - around}});
    }
  }
  if (a_mm.cross(b_mm).dot(c_mm) < 0) {
    for (Face& face : mesh.faces) std::swap(face[1], face[2]);
  }
  return mesh;
}

Mesh rod(const Vec3& from_mm, const Vec3& to_mm, double radius_mm, Index around) {
  const Vec3 along = (to_mm - from_mm).normalized();
  const Vec3 across = along.unitOrthogonal();
  return block((from_mm + to_mm) / 2, radius_mm * across, radius_mm * along.cross(across), (to_mm - from_mm) / 2, 0.9,
               around);
}

void add_quad(Mesh& mesh, const Vec3& a_mm, const Vec3& b_mm, const Vec3& c_mm, const Vec3& d_mm) {
  append(mesh, Mesh{{a_mm, b_mm, c_mm, d_mm}, {{0, 1, 2}, {0, 2, 3}}});
}

Mesh band(const Mesh& crown, const Vec3& middle_mm, const Vec3& occlusal, double half_height_mm) {
  constexpr int step_count = 24;
  constexpr double thickness_mm = 0.3;
  const RayCaster caster(crown);
  const Vec3 up_mm = half_height_mm * occlusal;
  std::vector<Vec3> radii_mm;
  for (int step = 0; step < step_count; ++step) {
    const Vec3 outward =
        rotation_from_vector(2 * std::numbers::pi * step / step_count * occlusal) * occlusal.unitOrthogonal();
    if (const auto hit = caster.cast(middle_mm, outward))
      radii_mm.emplace_back((hit->distance_mm + thickness_mm) * outward);
  }
  Mesh mesh;
  for (std::size_t step = 0; step < radii_mm.size() && radii_mm.size() > step_count / 2; ++step) {
    const Vec3& from_mm = radii_mm[step];
    const Vec3& to_mm = radii_mm[(step + 1) % radii_mm.size()];
    // From the lower edge, over the outside, to the upper edge, which is pressed against the crown.
    const std::array<std::pair<double, double>, 4> profile{{{0.8, -1}, {1, -1}, {0.97, 1}, {0.8, 1}}};
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
      const auto at = [&](const Vec3& radius_mm, std::size_t level) -> Vec3 {
        return middle_mm + profile.at(level).first * radius_mm + profile.at(level).second * up_mm;
      };
      add_quad(mesh, at(from_mm, i), at(to_mm, i), at(to_mm, i + 1), at(from_mm, i + 1));
    }
  }
  return mesh;
}

}  // namespace palatrace
