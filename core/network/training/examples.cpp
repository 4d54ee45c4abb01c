#include "core/network/training/examples.hpp"

#include <format>

#include "core/base/error.hpp"
#include "core/io/output_file.hpp"
#include "core/io/scan.hpp"
#include "core/io/text.hpp"
#include "core/simulation/hard_cases/hard_case.hpp"

namespace palatrace {
namespace {

constexpr int crop_px = 128;

/// Numbers a lower jaw as the upper that looks like it from the biting side. Returns whether it was one.
bool renumber_lower(Labels& labels) {
  bool lower = false;
  for (Label& label : labels) {
    if (!is_lower_tooth(label)) continue;
    label = static_cast<Label>(std::to_underlying(label) - 20);
    lower = true;
  }
  return lower;
}

const Setup& pick(std::span<const Setup> setups, Random& random) {
  // Rare dentitions are drawn more often than their share.
  while (true) {
    const Setup& setup = setups[random.index(setups.size())];
    const bool is_child = std::ranges::any_of(setup.crowns, &Tooth::is_primary, &LooseCrown::tooth);
    if (random.chance(is_child ? 1 : setup.crowns.size() != 14 ? 0.45 : 0.3)) return setup;
  }
}

LabelledMesh draw_arch(std::span<const Setup> setups, double variation_chance, Random& random) {
  Setup setup = pick(setups, random);
  if (random.chance(variation_chance)) vary_dentition(setup, setups, random);
  LabelledMesh arch = assemble(setup);
  add_appliances(arch, setup, random);
  vary_scan(arch, random);
  return arch;
}

Vec3 tilted_direction(double tilt_deg, Random& random) {
  const double azimuth_rad = random.uniform(0, 2 * std::numbers::pi);
  const double tilt_rad = radians(tilt_deg);
  return {std::sin(tilt_rad) * std::cos(azimuth_rad), std::sin(tilt_rad) * std::sin(azimuth_rad), std::cos(tilt_rad)};
}

void add_target(Batch& batch, const View& view, std::size_t pixel, int class_index, const Vec3& vector) {
  batch.pixels.push_back(static_cast<std::int64_t>(batch.inputs.size() * view.pixels.size() + pixel));
  batch.classes.push_back(class_index);
  for (const double value : vector) batch.vectors.push_back(static_cast<float>(value));
}

void add_orientation_examples(Batch& batch, const TrainingScans& scans, Random& random) {
  const bool lower = !scans.lowers.empty() && random.chance(0.35);
  const LabelledMesh arch = lower ? draw_arch(scans.lowers, 0.2, random) : draw_arch(scans.uppers, 0.6, random);
  const RayCaster caster(arch.mesh);
  for (int i = 0; i < 2; ++i) {
    const bool upright = random.chance(0.3);  // As in the second look, after the first has found the pose roughly.
    const Vec3 side = upright               ? tilted_direction(random.uniform(0, 15), random)
                      : random.chance(0.75) ? tilted_direction(random.uniform(0, 45), random)
                                            : random.direction();
    const double roll_rad = upright ? random.normal(0.2) : random.uniform(0, 2 * std::numbers::pi);
    const Vec3 target_mm = arch_middle_mm - random.uniform(0, 8) * Vec3::UnitZ() + random.normal_vector(3);
    const View view = render_view(arch.mesh, caster,
                                  {view_looking_at(target_mm, side, roll_rad), orientation_task::size_px,
                                   orientation_task::size_px, orientation_task::pixel_mm});
    for (std::size_t pixel = 0; pixel < view.pixels.size(); ++pixel) {
      if (view.pixels[pixel].face == no_index || !random.chance(0.4)) continue;
      add_target(batch, view, pixel, lower ? 1 : 0, (view.pixels[pixel].point_mm - arch_middle_mm) / position_unit_mm);
    }
    batch.inputs.push_back(orientation_task::input(view));
  }
}

void add_labelling_examples(Batch& batch, const TrainingScans& scans, Random& random) {
  LabelledMesh arch = draw_arch(scans.uppers, 0.85, random);
  // The frame that the orientation network finds is a little off.
  const Vec3 frame_error_rad = random.normal_vector(radians(3.5));
  arch.mesh =
      transformed(std::move(arch.mesh), motion_about(arch_middle_mm, frame_error_rad, random.normal_vector(1.2)));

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

  const RayCaster caster(arch.mesh);
  for (int i = 0; i < 2; ++i) {
    const Vec3 side = tilted_direction(random.chance(0.3) ? random.uniform(0, 25) : random.uniform(30, 70), random);
    const Vec3 target_mm = arch_middle_mm + Vec3{random.uniform(-14, 14), random.uniform(-8, 6), 0};
    const View view =
        render_view(arch.mesh, caster,
                    {view_looking_at(target_mm, side, random.normal(0.1)), crop_px, crop_px, labelling_task::pixel_mm});
    for (std::size_t pixel = 0; pixel < view.pixels.size(); ++pixel) {
      if (view.pixels[pixel].face == no_index || !random.chance(0.35)) continue;
      const Label label = arch.labels[view.pixels[pixel].face];
      const Vec3 offset_mm = tooth_of(label) ? Vec3(centres_mm.at(label) - view.pixels[pixel].point_mm) : Vec3::Zero();
      add_target(batch, view, pixel, labelling_task::class_of(label),
                 view.camera.view_from_mesh.linear() * offset_mm / labelling_task::offset_unit_mm);
    }
    batch.inputs.push_back(labelling_task::input(view));
  }
}

}  // namespace

TrainingScans read_training_scans(std::span<const std::filesystem::path> folders) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& folder : folders) {
    if (!std::filesystem::is_directory(folder))
      throw ReadError(std::format("{}: no such folder. Name a folder of labelled PLY files.", path_text(folder)));
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (lower_case(path_text(entry.path().extension())) == ".ply") files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);

  TrainingScans scans;
  for (const std::filesystem::path& file : files) {
    Scan scan = read_scan(file);
    LabelledMesh arch{std::move(scan.surface), std::move(scan.labels)};
    std::vector<Setup>& setups = renumber_lower(arch.labels) ? scans.lowers : scans.uppers;
    try {
      arch.mesh = transformed(arch.mesh, describe_arch(arch.mesh, arch.labels).jaw_from_scan);
    } catch (const UnmeasurableError&) {
      throw ReadError(std::format(
          "{}: too few teeth are labelled to train on it. Label it, or move it out of the folder.", path_text(file)));
    }
    setups.push_back(take_apart(arch));
    setups.push_back(take_apart(mirrored(arch)));
  }
  if (scans.uppers.empty()) throw ReadError("The folders hold no labelled upper jaw as a PLY file.");
  return scans;
}

Batch draw_batch(const TrainingScans& scans, Task task, int size, Random& random) {
  Batch batch;
  while (std::ssize(batch.inputs) < size)
    (task == Task::orientation ? add_orientation_examples : add_labelling_examples)(batch, scans, random);
  return batch;
}

}  // namespace palatrace
