#include "core/simulation/palatal_appliance.hpp"

#include "core/mesh/ray_caster.hpp"
#include "core/simulation/healing.hpp"
#include "core/simulation/solids.hpp"

namespace palatrace {
namespace {

constexpr Index fine_steps = 32;

/// An arch in its jaw's frame.
struct Cast {
  Mesh mesh;
  RayCaster caster;
  std::array<Vec3, 2> anchors_mm;  ///< On the first molars' inner faces.

  /// Over the mucosa at this place, as seen from the middle of the mouth. Over a hole, where a vault usually is.
  [[nodiscard]] Vec3 above_mm(const Vec3& direction, double y_mm, double clearance_mm) const {
    const Vec3 eye_mm(0, y_mm, 0);
    const auto hit = caster.cast(eye_mm, direction.normalized());
    return eye_mm + ((hit ? hit->distance_mm : 15) - clearance_mm) * direction.normalized();
  }
};

/// Acrylic that follows the palate's form but not its rugae, with a rounded edge.
Mesh button(const Cast& cast, Random& random) {
  constexpr Index rings = 16;
  const double radius_mm = random.uniform(5.5, 8);
  const double thickness_mm = random.uniform(1.6, 3);
  const Vec3 eye_mm(0, -24, 4);
  const Vec3 middle_mm = cast.above_mm(-Vec3::UnitZ(), random.uniform(-19, -15), 0);
  const Vec3 along = Vec3::UnitX().cross(middle_mm - eye_mm).normalized();
  Mesh mesh;
  std::vector<Vec3> lifts_mm;
  for (Index ring = 0; ring <= rings; ++ring) {
    const double share = std::sin(std::numbers::pi / 2 * (ring + 0.01) / rings);
    for (Index step = 0; step < 2 * fine_steps; ++step) {
      const double turn_rad = std::numbers::pi * step / fine_steps;
      const Vec3 aim_mm =
          middle_mm - eye_mm + share * radius_mm * (std::cos(turn_rad) * Vec3::UnitX() + std::sin(turn_rad) * along);
      const auto hit = cast.caster.cast(eye_mm, aim_mm.normalized());
      mesh.vertices_mm.emplace_back(eye_mm + (hit ? hit->distance_mm : aim_mm.norm()) * aim_mm.normalized());
      lifts_mm.emplace_back(-thickness_mm * std::sqrt(std::max(0.0, 1 - std::pow(share, 6))) * aim_mm.normalized());
      if (ring == 0) continue;
      const Index here = 2 * fine_steps * ring + step;
      const Index next = 2 * fine_steps * ring + (step + 1) % (2 * fine_steps);
      mesh.faces.insert(mesh.faces.end(),
                        {{here, next, next - 2 * fine_steps}, {here, next - 2 * fine_steps, here - 2 * fine_steps}});
    }
  }
  for (int pass = 0; pass < 40; ++pass) smooth(mesh, 0.8);
  for (std::size_t vertex = 0; vertex < lifts_mm.size(); ++vertex) mesh.vertices_mm[vertex] += lifts_mm[vertex];
  return mesh;
}

/// A wire from a molar to the midline that keeps its distance from the mucosa.
void add_arm(Mesh& mesh, const Cast& cast, const Vec3& anchor_mm, double end_y_mm, double clearance_mm,
             double radius_mm) {
  constexpr int part_count = 7;
  Vec3 last_mm = anchor_mm;
  for (int part = 1; part <= part_count; ++part) {
    const double share = static_cast<double>(part) / part_count;
    const double angle_rad = std::lerp(radians(20), radians(90), share);
    const Vec3 next_mm = cast.above_mm({std::copysign(std::cos(angle_rad), anchor_mm.x()), 0, -std::sin(angle_rad)},
                                       std::lerp(anchor_mm.y(), end_y_mm, share), clearance_mm);
    append(mesh, rod(last_mm, next_mm, radius_mm, fine_steps / 2));
    last_mm = next_mm;
  }
}

Mesh in_jaw_frame(const Cast& cast, PalatalAppliance kind, Random& random) {
  Mesh mesh;
  const double molars_y_mm = (cast.anchors_mm[0].y() + cast.anchors_mm[1].y()) / 2;
  const auto add_arms = [&](double end_y_mm, double clearance_mm, double radius_mm) {
    for (const Vec3& anchor_mm : cast.anchors_mm) add_arm(mesh, cast, anchor_mm, end_y_mm, clearance_mm, radius_mm);
  };
  switch (kind) {
    case PalatalAppliance::nance_button:
      mesh = button(cast, random);
      add_arms(-20, 1.3, 0.5);
      break;
    case PalatalAppliance::bare_button:
      mesh = button(cast, random);
      break;
    case PalatalAppliance::transpalatal_arch:
      add_arms(molars_y_mm, random.uniform(1.3, 2.5), 0.5);
      break;
    case PalatalAppliance::expander: {
      const double clearance_mm = random.uniform(2.5, 4);
      append(mesh,
             block(cast.above_mm(-Vec3::UnitZ(), molars_y_mm + 5, clearance_mm), random.uniform(5, 8) * Vec3::UnitX(),
                   5.5 * Vec3::UnitY(), 2 * Vec3::UnitZ(), 0.9, 2 * fine_steps));
      add_arms(molars_y_mm + 1, clearance_mm, 0.75);
      add_arms(molars_y_mm + 9, clearance_mm, 0.75);
      break;
    }
    case PalatalAppliance::miniscrews:
      for (const double side : {-0.25, 0.25}) {
        const Vec3 direction(side, 0, -1);
        append(mesh, rod(cast.above_mm(direction, -20, -1), cast.above_mm(direction, -20, random.uniform(2, 3.5)), 1.4,
                         fine_steps));
      }
      break;
  }
  return mesh;
}

}  // namespace

Tooth anchor_tooth(const Arch& arch, Side side) {
  const auto steps_away = [&](const auto& crown) { return std::abs(crown.first.slot() - Tooth(side, 6).slot()); };
  return std::ranges::min_element(arch.crowns, {}, steps_away)->first;
}

Mesh make_appliance(const LabelledMesh& arch, PalatalAppliance kind, Random& random) {
  const Arch described = describe_arch(arch.mesh, arch.labels);
  const Mesh mesh = transformed(arch.mesh, described.jaw_from_scan);
  const auto anchor_mm = [&](Side side) {
    const Crown& molar = described.crowns.at(anchor_tooth(described, side));
    return described.jaw_from_scan * (molar.centre_mm - 6 * molar.arch_axes.buccal - molar.arch_axes.occlusal);
  };
  const Cast cast{mesh, RayCaster(mesh), {anchor_mm(Side::right), anchor_mm(Side::left)}};
  return transformed(in_jaw_frame(cast, kind, random), described.jaw_from_scan.inverse());
}

LabelledMesh wearing(LabelledMesh arch, const Mesh& appliance) {
  const Vec3 eye_mm = describe_arch(arch.mesh, arch.labels).jaw_from_scan.inverse() * Vec3(0, -24, 20);
  const std::size_t own_count = arch.labels.size();
  append(arch, appliance, Label::gum);
  const RayCaster caster(arch.mesh);
  return filtered(arch, [&](Index face) {
    const Vec3 sight_mm = arch.mesh.centre_mm(face) - eye_mm;
    const auto hit = caster.cast(eye_mm, sight_mm.normalized());
    return is_tooth(arch.labels[face]) || !hit || hit->distance_mm > sight_mm.norm() - 0.05 ||
           (face < own_count && hit->face < own_count);
  });
}

}  // namespace palatrace
