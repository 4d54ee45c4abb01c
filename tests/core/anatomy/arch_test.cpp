#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/anatomy/arch_measures.hpp"
#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/movement/components.hpp"
#include "tests/support/mouths.hpp"

namespace palatrace {
namespace {

const Arch& test_arch() {
  static const Arch arch = describe_arch(test_mouth().mesh, test_mouth().labels);
  return arch;
}

RC_GTEST_PROP(Arch, TheJawFrameFollowsTheScan, (std::uint64_t seed)) {
  const Pose moved_from_scan = Random(seed).pose(200);
  const Arch moved = describe_arch(transformed(test_mouth().mesh, moved_from_scan), test_mouth().labels);
  RC_ASSERT((moved.jaw_from_scan * moved_from_scan).isApprox(test_arch().jaw_from_scan, 1e-6));
}

TEST(Arch, AxesPointTowardTheMidlineAndOutward) {
  const Arch& arch = test_arch();
  const Vec3 inside_mm = arch.jaw_from_scan.inverse() * Vec3(0, -25, 0);
  const Vec3 midline_mm = arch.jaw_from_scan.inverse() * Vec3::Zero();
  for (const auto& [tooth, crown] : arch.crowns) {
    EXPECT_EQ((arch.jaw_from_scan * crown.centre_mm).x() < 0, tooth.side() == Side::right);
    for (const ToothAxes& axes : {crown.arch_axes, crown.crown_axes}) {
      EXPECT_GT(axes.mesial.dot((midline_mm - crown.centre_mm).normalized()), 0.6) << tooth.fdi();
      EXPECT_GT(axes.buccal.dot((crown.centre_mm - inside_mm).normalized()), 0.6) << tooth.fdi();
      EXPECT_GT(axes.occlusal.dot(crown.tip_mm - crown.centre_mm), 1) << tooth.fdi();
      EXPECT_TRUE(axes.columns().isUnitary(1e-9));
    }
  }
}

TEST(Arch, AQuadrantIsNoArch) {
  const LabelledMesh half =
      filtered(test_mouth(), [](Index face) { return test_mouth().mesh.centre_mm(face).x() > 9; });
  EXPECT_THROW(describe_arch(half.mesh, half.labels), UnmeasurableError);
}

TEST(ArchMeasures, WidthsGrowWithTheJawAndDepthsDoNot) {
  Mesh wide = test_mouth().mesh;
  for (Vec3& vertex : wide.vertices_mm) vertex.x() *= 1.1;
  const ArchMeasures before = measure_arch(test_mouth().mesh, test_arch());
  const ArchMeasures after = measure_arch(wide, describe_arch(wide, test_mouth().labels));
  ASSERT_EQ(before.size(), 7U);
  for (const auto& [measure, ratio] : {std::pair{ArchMeasure::intercanine_width, 1.1},
                                       {ArchMeasure::intermolar_width, 1.1},
                                       {ArchMeasure::arch_depth, 1.0},
                                       {ArchMeasure::palatal_depth, 1.0}}) {
    EXPECT_NEAR(after.at(measure).length_mm / before.at(measure).length_mm, ratio, 0.02);
  }
}

TEST(Components, EachAngleMovesTheCrownAsItsDefinitionSays) {
  for (const auto& [tooth, crown] : test_arch().crowns) {
    const auto& [mesial, buccal, occlusal] = crown.crown_axes;
    EXPECT_GT((motion_from_components(crown, {.tip_deg = 10}).linear() * occlusal).dot(mesial), 0.17);
    EXPECT_GT((motion_from_components(crown, {.torque_deg = 10}).linear() * occlusal).dot(buccal), 0.17);
    EXPECT_GT((motion_from_components(crown, {.rotation_deg = 10}).linear() * buccal).dot(mesial), 0.17);
  }
}

TEST(Components, ACrownThatSpinsInPlaceHasNoTranslation) {
  const Tooth molar = fdi_tooth(26);
  const Crown& crown = test_arch().crowns.at(molar);
  const Pose spin = motion_about(crown.centre_mm, radians(10) * crown.arch_axes.occlusal, Vec3::Zero());
  const ClinicalComponents components = clinical_components(crown, spin);
  EXPECT_NEAR(Vec3(components.mesial_mm, components.buccal_mm, components.extrusion_mm).norm(), 0, 1e-9);
  EXPECT_NEAR(jaw_components(test_arch(), molar, spin).angle_deg, 10, 1e-9);
  const OriginBasedValues published = origin_based_values(test_arch(), spin);
  EXPECT_NEAR(published.alpha_z_deg, 10, 1e-9);
  EXPECT_GT(published.translation_mm.norm(), 4);
}

}  // namespace

}  // namespace palatrace
