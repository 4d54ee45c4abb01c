#include "core/simulation/hard_cases/hard_case.hpp"
#include "core/simulation/smooth_field.hpp"

namespace palatrace {
namespace {

constexpr std::array both_sides{Side::right, Side::left};

Vec3 size_vector_mm(Tooth tooth) {
  const CrownSize size = typical_size(tooth);
  return {size.mesiodistal_mm, size.buccolingual_mm, size.height_mm};
}

double width_mm(const LooseCrown& crown) {
  return reach_mm(crown, crown.axes.mesial) + reach_mm(crown, -crown.axes.mesial);
}

/// Scales a crown along its axes, turns it about its base and shifts it; the gum follows by `drag` of the shift.
void reshape(Setup& setup, LooseCrown& crown, const Vec3& scale, const Vec3& rotation_rad, const Vec3& shift_mm,
             double drag) {
  const Mat3 axes = crown.axes.columns();
  const Mat3 linear = axes * rotation_from_vector(rotation_rad) * scale.asDiagonal() * axes.transpose();
  Eigen::Affine3d motion(linear);
  motion.translation() = crown.base_mm + axes * shift_mm - linear * crown.base_mm;
  move_crown(setup, crown, motion, drag * axes * shift_mm);
}

const LooseCrown* pick_donor(std::span<const Setup> donors, Tooth tooth, Random& random) {
  std::vector<const LooseCrown*> found;
  for (const Setup& donor : donors) {
    if (const LooseCrown* crown = donor.find(tooth)) found.push_back(crown);
  }
  return found.empty() ? nullptr : found[random.index(found.size())];
}

/// Grinds the cusps down to a flat facet.
void wear(LooseCrown& crown, double depth_mm, Random& random) {
  const Vec3 facet_normal = (Vec3::UnitZ() + random.normal_vector(0.1)).normalized();
  const double level_mm = reach_mm(crown, facet_normal) - depth_mm;
  for (Vec3& vertex : crown.shell.vertices_mm)
    vertex -= 0.85 * std::max(0.0, (vertex - crown.base_mm).dot(facet_normal) - level_mm) * facet_normal;
}

/// So that a rare donor is not learned by heart.
void vary_shape(LooseCrown& crown, Random& random) {
  const SmoothField field(3.5, random);
  const Vec3 taper_per_mm = random.normal_vector(0.012);
  for (Mesh* part : {&crown.shell, &crown.root}) {
    for (Vec3& vertex : part->vertices_mm) {
      const Vec3 radius_mm = vertex - crown.base_mm;
      vertex += (0.04 * field(radius_mm) + taper_per_mm.dot(radius_mm)) * radius_mm;
    }
  }
}

/// Puts another patient's crown in the place of `replaced`, sized as `becomes` and named so.
void transplant(Setup& setup, Tooth replaced, Tooth becomes, const LooseCrown* donor, Random& random) {
  LooseCrown* place = setup.find(replaced);
  if (place == nullptr || donor == nullptr) return;
  const Vec3 scale = size_vector_mm(becomes)
                         .cwiseQuotient(size_vector_mm(donor->tooth))
                         .cwiseProduct(Vec3::Ones() + random.normal_vector(0.03));
  const double height_mm = reach_mm(*place, Vec3::UnitZ());
  close_space(setup, *place,
              width_mm(*place) - scale.x() * width_mm(*donor) -
                  (becomes.is_primary() && becomes.position() <= 3 ? random.uniform(0, 1) : 0));

  const Mat3 linear = place->axes.columns() * scale.asDiagonal() * donor->axes.columns().transpose();
  place->tooth = becomes;
  place->shell = donor->shell;
  place->root = donor->root;
  for (Mesh* part : {&place->shell, &place->root}) {
    for (Vec3& vertex : part->vertices_mm) vertex = place->base_mm + linear * (vertex - donor->base_mm);
  }
  vary_shape(*place, random);
  if (random.chance(becomes.is_primary() ? 0.6 : 0.15)) wear(*place, random.uniform(0.3, 1.3), random);
  const double rise_mm =
      height_mm - reach_mm(*place, Vec3::UnitZ()) - random.uniform(0, becomes.is_primary() ? 1.2 : 0.3);
  reshape(setup, *place, Vec3::Ones(), Vec3::Zero(), Vec3(0, 0, rise_mm), 0.8);
}

/// Real primary crowns are few, so most are made from the permanent tooth that looks most alike.
void make_primary(Setup& setup, Side side, int position, std::span<const Setup> donors, Random& random) {
  const Tooth primary(side, position, Dentition::primary);
  const LooseCrown* donor = random.chance(0.45) ? pick_donor(donors, primary, random) : nullptr;
  const int alike = position == 5 ? 6 : position == 4 && random.chance(0.3) ? 7 : position;
  if (donor == nullptr) donor = pick_donor(donors, Tooth(side, alike), random);
  transplant(setup, Tooth(side, position), primary, donor, random);
}

void sink(Setup& setup, Tooth tooth, double most_of_height, Random& random) {
  if (LooseCrown* crown = setup.find(tooth)) {
    const Vec3 shift_mm(0, 0, -random.uniform(0.2, 1) * most_of_height * reach_mm(*crown, Vec3::UnitZ()));
    reshape(setup, *crown, Vec3::Ones(), random.normal_vector(radians(5)), shift_mm, 0.1);
  }
}

void make_child(Setup& setup, std::span<const Setup> donors, Random& random) {
  // The age at which each position changes teeth, in years.
  constexpr std::array<double, 5> change_years{7.2, 8.2, 11.4, 10.2, 11.1};
  const double age_years = random.uniform(6.5, 12);
  for (const Side side : both_sides) {
    for (int position = 1; position <= 5; ++position) {
      const double years_since = age_years - change_years.at(position - 1) + random.normal(0.35);
      if (years_since < -0.15)
        make_primary(setup, side, position, donors, random);
      else if (years_since < 0.1)
        extract(setup, Tooth(side, position));
      else if (years_since < 0.6)
        sink(setup, Tooth(side, position), 0.7, random);
    }
    if (age_years < 8.5 && random.chance(0.5)) sink(setup, Tooth(side, 6), 0.3, random);
    extract(setup, Tooth(side, 8));
    if (age_years + random.normal(0.3) < 11.6)
      extract(setup, Tooth(side, 7));
    else
      sink(setup, Tooth(side, 7), 0.7, random);
  }
}

void extract_and_close(Setup& setup, Tooth tooth, double closed_share) {
  const LooseCrown* crown = setup.find(tooth);
  if (crown == nullptr) return;
  if (tooth.position() > 1) close_space(setup, *crown, closed_share * width_mm(*crown));
  extract(setup, tooth);
}

void add_third_molar(Setup& setup, Side side, std::span<const Setup> donors, Random& random) {
  const LooseCrown* second = setup.find(Tooth(side, 7));
  const LooseCrown* donor = pick_donor(donors, Tooth(side, random.chance(0.5) ? 8 : 7), random);
  if (second == nullptr || donor == nullptr || setup.find(Tooth(side, 8)) != nullptr) return;
  LooseCrown third = *donor;
  third.tooth = Tooth(side, 8);
  third.disturbed = true;
  const Vec3 place_mm = second->base_mm - 0.46 * (width_mm(*second) + width_mm(third)) * second->axes.mesial -
                        random.uniform(0, 2.5) * Vec3::UnitZ();
  const Pose shift(Eigen::Translation3d(place_mm - third.base_mm));
  for (Mesh* part : {&third.shell, &third.root, &third.socket}) *part = transformed(std::move(*part), shift);
  third.base_mm = place_mm;
  setup.crowns.push_back(std::move(third));
}

/// Takes a tooth out of the row, and lets its neighbours close in.
void displace_from_row(Setup& setup, Tooth tooth, double buccal_mm, double occlusal_mm, Random& random) {
  LooseCrown* crown = setup.find(tooth);
  if (crown == nullptr) return;
  const LooseCrown original = *crown;
  close_space(setup, original, random.uniform(0.3, 0.9) * std::abs(buccal_mm));
  const Pose shift(Eigen::Translation3d(crown->base_mm - original.base_mm));
  crown->shell = transformed(original.shell, shift);
  crown->root = transformed(original.root, shift);
  reshape(setup, *crown, Vec3::Ones(), random.normal_vector(radians(10)), Vec3(0, buccal_mm, occlusal_mm), 0.55);
}

void crowd(Setup& setup, Random& random) {
  const double severity = random.uniform(0.2, 1);
  for (LooseCrown& crown : setup.crowns) {
    if (!random.chance(0.5)) continue;
    const double spin_deg = crown.tooth.position() > 5 ? 6 : random.chance(0.15) ? 45 : 16;
    const Vec3 rotation_deg{random.normal(7), random.normal(5), random.normal(spin_deg)};
    const Vec3 shift_mm{random.normal(0.4), random.normal(1.2), random.normal(0.6)};
    reshape(setup, crown, Vec3::Ones(), severity * radians(1) * rotation_deg, severity * shift_mm, 0.7);
  }
}

void vary_adult(Setup& setup, std::span<const Setup> donors, Random& random) {
  const bool has_extractions = random.chance(0.2);
  const int extracted = random.chance(0.75) ? 4 : 5;
  const double closed_share = random.chance(0.7) ? 1 : random.uniform(0, 1);
  const bool has_third_molars = random.chance(0.12);
  const bool is_young = random.chance(0.22);
  // Without these, the marks of a transplant would tell the network that a tooth is primary.
  const double swap_chance = random.chance(0.25) ? 0.5 : 0;
  for (const Side side : both_sides) {
    for (int position = 1; position <= 6; ++position) {
      const Tooth tooth(side, position);
      if (random.chance(swap_chance)) transplant(setup, tooth, tooth, pick_donor(donors, tooth, random), random);
    }
    if (has_third_molars && random.chance(0.8)) add_third_molar(setup, side, donors, random);
    if (is_young && setup.find(Tooth(side, 8)) == nullptr) {
      if (random.chance(0.5))
        extract(setup, Tooth(side, 7));
      else
        sink(setup, Tooth(side, 7), 0.7, random);
    }
    if (has_extractions && random.chance(0.85) && setup.find(Tooth(side, 9 - extracted)) != nullptr) {
      extract_and_close(setup, Tooth(side, extracted), closed_share);
    }
    if (random.chance(0.08)) {
      const Tooth lost(side, 1 + static_cast<int>(random.index(6)));
      extract_and_close(setup, lost, random.uniform(0, lost.position() == 6 ? 0.5 : 1));
    }
    if (random.chance(0.03)) make_primary(setup, side, random.chance(0.5) ? 3 : 5, donors, random);
    if (is_young && random.chance(0.3)) sink(setup, Tooth(side, random.chance(0.6) ? 3 : 5), 0.7, random);
  }
}

}  // namespace

void vary_dentition(Setup& setup, std::span<const Setup> donors, Random& random) {
  if (!std::ranges::any_of(setup.crowns, &Tooth::is_primary, &LooseCrown::tooth)) {
    if (random.chance(0.22))
      make_child(setup, donors, random);
    else
      vary_adult(setup, donors, random);
  }
  for (const Side side : both_sides) {
    if (random.chance(0.07))
      displace_from_row(setup, Tooth(side, 3), random.uniform(2, 5), random.uniform(-5, -1), random);
    if (random.chance(0.05)) displace_from_row(setup, Tooth(side, 2), random.uniform(-6, -2), 0, random);
    if (random.chance(0.04))
      displace_from_row(setup, Tooth(side, 5), random.uniform(-7.5, -3), random.uniform(-2, 0), random);
    LooseCrown* lateral = setup.find(Tooth(side, 2));
    if (lateral != nullptr && random.chance(0.04))
      reshape(setup, *lateral, Vec3(0.65, 0.8, 0.8), Vec3::Zero(), Vec3::Zero(), 0);
  }
  if (random.chance(0.25)) crowd(setup, random);
  if (random.chance(0.06)) {
    for (LooseCrown& crown : setup.crowns) wear(crown, random.uniform(0.2, 1.2), random);
  }
}

}  // namespace palatrace
