#include "core/case/demo.hpp"

#include "core/io/mesh_writers.hpp"
#include "core/movement/components.hpp"
#include "core/simulation/generated_arch.hpp"
#include "core/simulation/treatment.hpp"

namespace palatrace {
namespace {

constexpr std::uint64_t demo_seed = 3;

// Mesial, buccal and extrusion in mm; tip, torque and rotation in degrees.
constexpr std::array<std::pair<int, ClinicalComponents>, 14> corrections{{
    {17, {0.1, 0.3, 0, 0, 1, 0}},
    {16, {0.4, 1.1, 0.2, 1, 3, -5}},
    {15, {0.2, 1.7, 0.1, 0, 6, 4}},
    {14, {0, 1.5, 0.3, -2, 5, 0}},
    {13, {-0.5, -1.6, 1.9, -6, -3, 8}},
    {12, {-0.3, 1.8, -0.3, 3, 7, -9}},
    {11, {-0.2, -1.5, -0.5, 0, -7, 6}},
    {21, {-0.1, -1.9, -0.6, 2, -8, -4}},
    {22, {-0.4, 0.6, 0.2, -4, 2, 16}},
    {23, {-0.3, -0.7, 0.8, -3, 0, -5}},
    {24, {0, 1.3, 0.1, 0, 4, -7}},
    {25, {0.3, 2.0, 0.2, 2, 7, 0}},
    {26, {0.7, 1.0, 0.1, 2, 2, -3}},
    {27, {0.2, 0.2, 0, 0, 0, 1}},
}};

Timepoint as_timepoint(std::string file_name, Mesh mesh, std::chrono::year_month_day date) {
  const MeshFile file{.mesh = std::move(mesh), .comments = {std::string(synthetic_comment)}};
  return {std::make_shared<const Scan>(parse_scan(std::move(file_name), {ply_bytes(file), {}})), date, nullptr};
}

}  // namespace

std::map<Tooth, Pose> demo_movements() {
  const LabelledMesh aligned = generate_arch({.seed = demo_seed, .edge_mm = 0.8});
  const Arch arch = describe_arch(aligned.mesh, aligned.labels);
  std::map<Tooth, Pose> movements;
  for (const auto& [fdi, correction] : corrections)
    movements[fdi_tooth(fdi)] = motion_from_components(arch.crowns.at(fdi_tooth(fdi)), correction);
  return movements;
}

Case demo_case() {
  // The mouth is generated twice, so that the scans share no vertex, and each has gum that fits its teeth.
  MouthOptions crowded{.seed = demo_seed, .edge_mm = 0.3};
  for (const auto& [tooth, after_from_before] : demo_movements()) crowded.moved[tooth] = after_from_before.inverse();
  const LabelledMesh aligned = generate_arch({.seed = demo_seed, .edge_mm = 0.31});
  TreatedArch after =
      simulate_treatment(aligned, {.tissue = tissue_change(TissueModel::typical), .noise_mm = 0.004, .bend_mm = 0.04});

  using namespace std::chrono_literals;
  Case demo{.patient_name = "Synthetic demo", .synthetic = true};
  demo.timepoints.push_back(as_timepoint("pre.ply", generate_arch(crowded).mesh, 2024y / 3 / 4));
  demo.timepoints.push_back(as_timepoint("post.ply", std::move(after.scan.mesh), 2025y / 9 / 15));
  return demo;
}

}  // namespace palatrace
