#include "core/mesh/ray_caster.hpp"
#include "core/simulation/hard_cases/hard_case.hpp"
#include "core/simulation/solids.hpp"

namespace palatrace {
namespace {

/// Where a ray from outside meets the middle of a crown's outer (1) or inner (-1) face.
std::optional<Vec3> face_middle_mm(const LooseCrown& crown, double outward, double height_share = 0.42) {
  const Vec3 start_mm =
      crown.base_mm + height_share * reach_mm(crown, Vec3::UnitZ()) * Vec3::UnitZ() + 15 * outward * crown.axes.buccal;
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
  const double height_share = random.uniform(0.2, 0.5);
  std::optional<Vec3> last_slot_mm;
  for (const Tooth tooth : all_teeth()) {
    const LooseCrown* crown = setup.find(tooth);
    if (crown == nullptr || !random.chance(brackets ? (tooth.position() < 7 ? 0.95 : 0.4) : 0.5)) continue;
    const auto place_mm = face_middle_mm(*crown, 1, height_share + random.normal(0.04));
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

void add_bands(LabelledMesh& arch, const Setup& setup, Random& random) {
  for (const LooseCrown& crown : setup.crowns) {
    if (crown.tooth.position() != 6) continue;
    const double height_mm = reach_mm(crown, Vec3::UnitZ());
    const Vec3 middle_mm = crown.base_mm + random.uniform(0.25, 0.4) * height_mm * Vec3::UnitZ();
    append(arch, band(crown.shell, middle_mm, Vec3::UnitZ(), random.uniform(0.2, 0.3) * height_mm),
           label_of(crown.tooth));
    if (const auto tube_mm = face_middle_mm(crown, 1)) {
      append(arch,
             block(*tube_mm, 2.2 * crown.axes.mesial, crown.axes.occlusal, random.uniform(1.5, 2.5) * crown.axes.buccal,
                   0.8),
             label_of(crown.tooth));
    }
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
  const bool has_palatal = random.chance(0.08);
  if (has_palatal) add_palatal(arch, setup, random);
  if (random.chance(has_palatal ? 0.8 : 0.04)) add_bands(arch, setup, random);
}

}  // namespace palatrace
