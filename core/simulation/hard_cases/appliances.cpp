#include "core/mesh/ray_caster.hpp"
#include "core/simulation/hard_cases/hard_case.hpp"

namespace palatrace {
namespace {

/// A rounded block whose half-edges are the given vectors. `squareness` runs from 0, an ellipsoid, to 1, a box.
Mesh block(const Vec3& centre_mm, const Vec3& a_mm, const Vec3& b_mm, const Vec3& c_mm, double squareness) {
  constexpr Index around = 8;
  constexpr Index rings = 5;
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
  return mesh;
}

Mesh rod(const Vec3& from_mm, const Vec3& to_mm, double radius_mm) {
  const Vec3 along = (to_mm - from_mm).normalized();
  const Vec3 across = along.unitOrthogonal();
  return block((from_mm + to_mm) / 2, radius_mm * across, radius_mm * along.cross(across), (to_mm - from_mm) / 2, 0.9);
}

/// Where a ray from outside meets the middle of a crown's outer (1) or inner (-1) face.
std::optional<Vec3> face_middle_mm(const LooseCrown& crown, double outward) {
  const Vec3 start_mm =
      crown.base_mm + 0.42 * reach_mm(crown, Vec3::UnitZ()) * Vec3::UnitZ() + 15 * outward * crown.axes.buccal;
  const auto hit = RayCaster(crown.shell).cast(start_mm, -outward * crown.axes.buccal);
  if (!hit) return std::nullopt;
  return start_mm - hit->distance_mm * outward * crown.axes.buccal;
}

/// Whatever is bonded to a crown takes its label; fitting the crown later leaves it out.
void add_bonded(LabelledMesh& arch, const Setup& setup, bool brackets, Random& random) {
  const double proud_mm = brackets ? random.uniform(1.2, 2.5) : random.uniform(0.7, 1.4);
  const double squareness = random.uniform(0.4, 1);
  const bool has_wire = brackets && random.chance(0.5);
  const bool has_wings = brackets && random.chance(0.5);
  std::optional<Vec3> last_slot_mm;
  for (const Tooth tooth : all_teeth()) {
    const LooseCrown* crown = setup.find(tooth);
    if (crown == nullptr || !random.chance(brackets ? (tooth.position() < 7 ? 0.95 : 0.4) : 0.5)) continue;
    const auto place_mm = face_middle_mm(*crown, 1);
    if (!place_mm) continue;
    const auto& [mesial, buccal, occlusal] = crown->axes;
    const Vec3 half_width_mm = random.uniform(brackets ? 1.4 : 0.9, 2) * mesial;
    const Vec3 half_height_mm = random.uniform(1.1, 1.9) * occlusal;
    if (has_wings) {
      for (const double way : {-0.6, 0.6}) {
        append(
            arch,
            block(*place_mm + way * half_width_mm, 0.4 * half_width_mm, half_height_mm, proud_mm * buccal, squareness),
            label_of(tooth));
      }
    }
    append(arch, block(*place_mm, half_width_mm, half_height_mm, (has_wings ? 0.5 : 1) * proud_mm * buccal, squareness),
           label_of(tooth));
    const Vec3 slot_mm = *place_mm + 0.6 * proud_mm * buccal;
    if (has_wire && last_slot_mm) append(arch, rod(*last_slot_mm, slot_mm, 0.35), Label::gum);
    last_slot_mm = slot_mm;
  }
}

/// A transpalatal bar, a Nance button or an expander, from the first molars.
void add_palatal(LabelledMesh& arch, const Setup& setup, Random& random) {
  const LooseCrown* right = setup.find(Tooth(Side::right, 6));
  const LooseCrown* left = setup.find(Tooth(Side::left, 6));
  if (right == nullptr || left == nullptr) return;
  const Vec3 above_mm(0, random.uniform(right->base_mm.y(), -15), 20);
  const auto vault = RayCaster(setup.gum.mesh).cast(above_mm, -Vec3::UnitZ());
  if (!vault) return;
  const Vec3 hub_mm = above_mm - (vault->distance_mm - random.uniform(1, 3)) * Vec3::UnitZ();
  const Vec3 half_size_mm{random.uniform(3, 7), random.uniform(1, 6), random.uniform(1, 2.5)};
  append(arch,
         block(hub_mm, half_size_mm.x() * Vec3::UnitX(), half_size_mm.y() * Vec3::UnitY(),
               half_size_mm.z() * Vec3::UnitZ(), random.uniform(0, 1)),
         Label::gum);
  for (const LooseCrown* molar : {right, left}) {
    if (const auto anchor_mm = face_middle_mm(*molar, -1))
      append(arch, rod(*anchor_mm, hub_mm, random.uniform(0.5, 0.9)), Label::gum);
  }
}

}  // namespace

void add_appliances(LabelledMesh& arch, const Setup& setup, Random& random) {
  if (random.chance(0.22)) add_bonded(arch, setup, random.chance(0.75), random);
  if (random.chance(0.06)) add_palatal(arch, setup, random);
}

}  // namespace palatrace
