#include "core/segnet/training/examples.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <ranges>

#include "core/simulation/hard_cases/hard_case.hpp"

namespace palatrace {
namespace {

constexpr int crop_px = 128;
constexpr int views_per_arch = 2;

const Setup& pick(std::span<const Setup> setups, Random& random) {
  // Rare dentitions are drawn more often than their share.
  while (true) {
    const Setup& setup = setups[random.index(setups.size())];
    const bool is_child = std::ranges::any_of(setup.crowns, &Tooth::is_primary, &LooseCrown::tooth);
    if (random.chance(is_child ? 1 : setup.crowns.size() != 14 ? 0.45 : 0.3)) return setup;
  }
}

Vec3 any_side(double tilt_deg, Random& random) {
  return tilted_direction(radians(tilt_deg), random.uniform(0, 2 * std::numbers::pi));
}

void add_target(Batch& batch, const View& view, std::size_t pixel, int class_index, const Vec3& vector) {
  batch.pixels.push_back(static_cast<std::int64_t>(batch.inputs.size() * view.pixels.size() + pixel));
  batch.classes.push_back(class_index);
  for (const double value : vector) batch.vectors.push_back(static_cast<float>(value));
}

Batch orientation_examples(const TrainingScans& scans, const Schedule& schedule, int count, Random& random) {
  const bool lower = !scans.lowers.empty() && random.chance(0.35);
  const std::vector<Setup>& setups = lower ? scans.lowers : scans.uppers;
  const Setup& setup = pick(setups, random);
  const LabelledMesh arch = schedule.hard_cases ? hard_case(setup, setups, lower ? 0.2 : 0.6, random) : assemble(setup);
  const RayCaster caster(arch.mesh);
  Batch batch;
  for (int i = 0; i < count; ++i) {
    const bool upright = random.chance(0.3);  // As in the second look, after the first has found the pose roughly.
    const Vec3 side = upright               ? any_side(random.uniform(0, 15), random)
                      : random.chance(0.75) ? any_side(random.uniform(0, 45), random)
                                            : random.direction();
    const double roll_rad = upright ? random.normal(0.2) : random.uniform(0, 2 * std::numbers::pi);
    const double depth_mm = random.uniform(0, 8);
    const Vec3 target_mm = arch_middle_mm - depth_mm * Vec3::UnitZ() + random.normal_vector(3);
    const View view = render_view(arch.mesh, caster,
                                  {view_looking_at(target_mm, side, roll_rad), orientation_task::size_px,
                                   orientation_task::size_px, orientation_task::pixel_mm});
    for (std::size_t pixel = 0; pixel < view.pixels.size(); ++pixel) {
      if (view.pixels[pixel].face == no_index || !random.chance(0.4)) continue;
      add_target(batch, view, pixel, lower ? 1 : 0, (view.pixels[pixel].point_mm - arch_middle_mm) / position_unit_mm);
    }
    batch.inputs.push_back(orientation_task::input(view));
  }
  return batch;
}

struct Subject {
  LabelledMesh arch;
  VertexColours colours;
  bool has_rugae;
};

/// Hard cases have no colour, which also teaches a network that reads colour to do without.
Subject draw_subject(const TrainingScans& scans, const Schedule& schedule, Random& random) {
  if (schedule.hard_cases && !(schedule.shape.colour && random.chance(0.6))) {
    const Setup& setup = pick(scans.uppers, random);
    return {hard_case(setup, scans.uppers, 0.85, random), {}, std::ranges::contains(setup.gum.labels, Label::rugae)};
  }
  const CoarseArch& scan = scans.plain_uppers[random.index(scans.plain_uppers.size())];
  Subject subject{random.chance(0.5) ? mirrored(scan.arch) : scan.arch, scan.colours,
                  std::ranges::contains(scan.arch.labels, Label::rugae)};
  reshape_jaw(subject.arch.mesh, random);
  const double exposure = random.uniform(0.8, 1.2);
  const Eigen::Vector3f gain = (exposure * (Vec3::Ones() + random.normal_vector(0.04))).cast<float>();
  for (Eigen::Vector3f& colour : subject.colours) colour = colour.cwiseProduct(gain);
  return subject;
}

std::map<Label, Vec3> crown_centres_mm(const LabelledMesh& arch) {
  std::map<Label, Vec3> centres_mm;
  for (const auto& [tooth, faces] : faces_by_tooth(arch.labels)) {
    Vec3 sum = Vec3::Zero();
    double area_mm2 = 1e-9;
    for (const Index face : faces) {
      // Roots and walls are hidden, and have the long faces.
      const double weight_mm2 = std::min(arch.mesh.area_mm2(face), 0.3);
      sum += weight_mm2 * arch.mesh.centre_mm(face);
      area_mm2 += weight_mm2;
    }
    centres_mm[label_of(tooth)] = sum / area_mm2;
  }
  return centres_mm;
}

Camera labelling_camera(Random& random) {
  if (random.chance(0.2)) {
    // From the cheek's side, as the views that look under brackets.
    const double tilt_rad = radians(random.uniform(78, 104));
    const double azimuth_rad = radians(random.uniform(-95, 95));
    const Vec3 target_mm = arch_middle_mm + Vec3{random.uniform(-14, 14), random.uniform(-14, 8), 0};
    return level_camera(target_mm, tilt_rad, azimuth_rad, crop_px, crop_px, labelling_task::pixel_mm);
  }
  const Vec3 side = any_side(random.chance(0.3) ? random.uniform(0, 25) : random.uniform(30, 70), random);
  const Vec3 target_mm = arch_middle_mm + Vec3{random.uniform(-14, 14), random.uniform(-10, 6), 0};
  return {view_looking_at(target_mm, side, random.normal(0.1)), crop_px, crop_px, labelling_task::pixel_mm};
}

Batch labelling_examples(const TrainingScans& scans, const Schedule& schedule, int count, Random& random) {
  auto [arch, colours, has_rugae] = draw_subject(scans, schedule, random);
  // The frame that the orientation network finds is a little off.
  const Vec3 frame_error_rad = random.normal_vector(radians(3.5));
  arch.mesh =
      transformed(std::move(arch.mesh), motion_about(arch_middle_mm, frame_error_rad, random.normal_vector(1.2)));
  const std::map<Label, Vec3> centres_mm = crown_centres_mm(arch);
  const Eigen::AlignedBox3d rugae_reach_mm(Vec3(-16, -30, -30), Vec3(16, -6, 0));

  const RayCaster caster(arch.mesh);
  Batch batch;
  for (int i = 0; i < count; ++i) {
    const View view = render_view(arch.mesh, caster, labelling_camera(random));
    for (std::size_t pixel = 0; pixel < view.pixels.size(); ++pixel) {
      if (view.pixels[pixel].face == no_index || !random.chance(0.35)) continue;
      const Label label = arch.labels[view.pixels[pixel].face];
      const Vec3& point_mm = view.pixels[pixel].point_mm;
      const Vec3 offset_mm = tooth_of(label) ? Vec3(centres_mm.at(label) - point_mm) : Vec3::Zero();
      const bool may_be_rugae = !has_rugae && label == Label::gum && rugae_reach_mm.contains(point_mm);
      add_target(batch, view, pixel, may_be_rugae ? gum_or_rugae_class : labelling_task::class_of(label),
                 view.camera.view_from_mesh.linear() * offset_mm / labelling_task::offset_unit_mm);
    }
    batch.inputs.push_back(labelling_task::input(view, arch.mesh, colours, schedule.shape.colour));
  }
  return batch;
}

}  // namespace

Batch draw_batch(const TrainingScans& scans, const Schedule& schedule, std::uint64_t seed) {
  const auto examples = schedule.shape.task == Task::orientation ? orientation_examples : labelling_examples;
  std::vector<Batch> parts((schedule.batch_size + views_per_arch - 1) / views_per_arch);
  tbb::parallel_for(0, static_cast<int>(parts.size()), [&](int i) {
    Random random(seed * parts.size() + i);
    parts[i] = examples(scans, schedule, std::min(views_per_arch, schedule.batch_size - i * views_per_arch), random);
  });
  Batch batch;
  for (Batch& part : parts) {
    const auto first_pixel = static_cast<std::int64_t>(batch.inputs.size() * part.inputs.front().pixel_count());
    for (const std::int64_t pixel : part.pixels) batch.pixels.push_back(first_pixel + pixel);
    batch.classes.append_range(part.classes);
    batch.vectors.append_range(part.vectors);
    batch.inputs.append_range(std::views::as_rvalue(part.inputs));
  }
  return batch;
}

}  // namespace palatrace
