#include <gtest/gtest.h>

#include "core/anatomy/arch.hpp"
#include "core/anatomy/arch_measures.hpp"
#include "core/io/scan.hpp"
#include "core/mesh/adjacency.hpp"
#include "core/mesh/isosurface.hpp"
#include "core/mesh/point_index.hpp"
#include "core/simulation/generated_arch.hpp"
#include "core/simulation/treatment.hpp"
#include "tests/support/shared_data.hpp"

namespace palatrace {
namespace {

/// The furthest that a vertex of a face with this label is from where `pre_from_post` and `movement` would put it.
double largest_change_mm(const LabelledMesh& before, const TreatedArch& after, Label label,
                         const Pose& movement = Pose::Identity()) {
  double largest_mm = 0;
  for (std::size_t face = 0; face < before.labels.size(); ++face) {
    if (after.scan.labels[face] != label) continue;
    for (const Index corner : before.mesh.faces[face]) {
      largest_mm = std::max(largest_mm, (after.pre_from_post * after.scan.mesh.vertices_mm[corner] -
                                         movement * before.mesh.vertices_mm[corner])
                                            .norm());
    }
  }
  return largest_mm;
}

TEST(Isosurface, OfABallIsClosedAndFacesOutward) {
  VoxelGrid grid({Vec3::Constant(-6), Vec3::Constant(6)}, 0.4);
  for (int x = 0; x < grid.size.x(); ++x) {
    for (int y = 0; y < grid.size.y(); ++y) {
      for (int z = 0; z < grid.size.z(); ++z)
        grid.values[grid.index({x, y, z})] = static_cast<float>(grid.point_mm({x, y, z}).norm() - 4.9);
    }
  }
  const Mesh ball = isosurface(grid);
  EXPECT_NEAR(total_area_mm2(ball), 4 * std::numbers::pi * square(4.9), 3);
  for (const auto& neighbours : face_neighbours(ball)) ASSERT_FALSE(std::ranges::contains(neighbours, no_index));
  for (std::size_t face = 0; face < ball.faces.size(); ++face)
    ASSERT_GT(ball.normal(face).dot(ball.centre_mm(face)), 4);
}

TEST(GeneratedArch, IsOneSurfaceOfARealMouthsSize) {
  std::set<double> widths_mm;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const LabelledMesh mouth = generate_arch({.seed = seed, .edge_mm = 0.7});
    EXPECT_EQ(connected_regions(face_neighbours(mouth.mesh), [](Index, Index) { return true; }).size(), 1U);
    EXPECT_GT(std::ranges::count(mouth.labels, Label::rugae), 1000);
    const Arch arch = describe_arch(mouth.mesh, mouth.labels);
    ASSERT_EQ(arch.crowns.size(), 14U);
    EXPECT_LT(degrees(rotation_vector(arch.jaw_from_scan.linear()).norm()), 5);
    const ArchMeasures measures = measure_arch(mouth.mesh, arch);
    EXPECT_NEAR(measures.at(ArchMeasure::intercanine_width).length_mm, 35, 4);
    EXPECT_NEAR(measures.at(ArchMeasure::palatal_depth).length_mm, 20, 4);
    widths_mm.insert(measures.at(ArchMeasure::intermolar_width).length_mm);
  }
  EXPECT_EQ(widths_mm.size(), 4U);
  EXPECT_EQ(generate_arch({.edge_mm = 1}).mesh.vertices_mm, generate_arch({.edge_mm = 1}).mesh.vertices_mm);
}

TEST(GeneratedArch, MovesAndOmitsTeethButNotTheVault) {
  const LabelledMesh plain = generate_arch({.edge_mm = 0.7});
  const LabelledMesh changed = generate_arch(
      {.edge_mm = 0.7, .missing = {fdi_tooth(24)}, .moved = {{fdi_tooth(13), Pose(Eigen::Translation3d(-1.5, 1, 0))}}});
  const auto crowns = describe_arch(changed.mesh, changed.labels).crowns;
  EXPECT_FALSE(crowns.contains(fdi_tooth(24)));
  const Vec3 shift_mm =
      crowns.at(fdi_tooth(13)).centre_mm - describe_arch(plain.mesh, plain.labels).crowns.at(fdi_tooth(13)).centre_mm;
  EXPECT_LT((shift_mm - Vec3(-1.5, 1, 0)).norm(), 0.4);
  const PointIndex changed_points(changed.mesh.vertices_mm);
  for (const Vec3& vertex : plain.mesh.vertices_mm) {
    if (std::abs(vertex.x()) < 4 && vertex.y() < -20) {
      ASSERT_LT(changed_points.nearest(vertex).distance_mm, 1e-9);
    }
  }
}

TEST(Treatment, TellsTheTruthAboutEveryCrownUnderEveryTissueModel) {
  LabelledMesh before = generate_arch({.edge_mm = 0.9});
  before.mesh = transformed(before.mesh, Random(2).pose(40));
  using enum TissueModel;
  std::map<TissueModel, double> rugae_change_mm;
  for (const TissueModel model : {unchanged, typical, harsh, growth, split}) {
    const TreatedArch after = simulate_treatment(before, {.movements = random_movements(before, 1, 10, 5),
                                                          .extracted = {fdi_tooth(14)},
                                                          .tissue = tissue_change(model)});
    ASSERT_EQ(after.movements.size(), 13U);
    ASSERT_EQ(faces_by_tooth(after.scan.labels).size(), 13U);
    for (const auto& [tooth, movement] : after.movements)
      EXPECT_LT(largest_change_mm(before, after, label_of(tooth), movement), 1e-9);
    rugae_change_mm[model] = largest_change_mm(before, after, Label::rugae);
  }
  EXPECT_LT(rugae_change_mm[unchanged], 0.15);
  EXPECT_GT(rugae_change_mm[typical], 0.25);
  for (const TissueModel model : {harsh, growth, split}) EXPECT_GT(rugae_change_mm[model], rugae_change_mm[typical]);
}

TEST(Treatment, WorksOnARealArch) {
  SKIP_WITHOUT_SHARED_DATA();
  const Scan scan = read_scan(shared_data_folder() / "scans/train/iosseg-069.ply");
  const LabelledMesh before{scan.surface, scan.labels};
  const TreatedArch after = simulate_treatment(before, {.movements = random_movements(before, 2, 15, 1),
                                                        .extracted = {fdi_tooth(24)},
                                                        .tissue = tissue_change(TissueModel::harsh)});
  EXPECT_EQ(describe_arch(after.scan.mesh, after.scan.labels).crowns.size(), 13U);
  for (const auto& [tooth, movement] : after.movements)
    EXPECT_LT(largest_change_mm(before, after, label_of(tooth), movement), 1e-9);
  EXPECT_NEAR(total_area_mm2(after.scan.mesh) / total_area_mm2(before.mesh), 1, 0.15);
}

TEST(Treatment, AddsBracketsAndScannerErrorOfTheSizeAsked) {
  const LabelledMesh before = generate_arch({.edge_mm = 0.9});
  const TreatedArch bonded = simulate_treatment(before, {.brackets = {fdi_tooth(11)}});
  EXPECT_NEAR(largest_change_mm(before, bonded, Label{11}), 1.8, 1e-6);
  EXPECT_LT(largest_change_mm(before, bonded, Label{21}), 1e-9);
  EXPECT_NEAR(largest_change_mm(before, simulate_treatment(before, {.bend_mm = 0.08}), Label{17}), 0.09, 0.02);
  EXPECT_NEAR(largest_change_mm(before, simulate_treatment(before, {.noise_mm = 0.02}), Label{16}), 0.065, 0.03);
}

}  // namespace

}  // namespace palatrace
