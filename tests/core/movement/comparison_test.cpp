#include "core/movement/comparison.hpp"

#include <gmock/gmock.h>
#include <oneapi/tbb/global_control.h>

#include "core/movement/components.hpp"
#include "core/simulation/generated_arch.hpp"
#include "core/simulation/treatment.hpp"
#include "tests/support/mouths.hpp"

namespace palatrace {
namespace {

using testing::Contains;
using testing::HasSubstr;

Comparison compare(const LabelledMesh& pre, const LabelledMesh& post, const ComparisonSettings& settings = {}) {
  return compare_scans({pre.mesh, pre.labels}, {post.mesh, post.labels}, settings);
}

TreatedArch treated(TissueModel tissue = TissueModel::typical, const std::set<Tooth>& extracted = {},
                    std::uint64_t seed = 2) {
  return simulate_treatment(test_mouth(), {.movements = random_movements(test_mouth(), 2, 15, 5),
                                           .extracted = extracted,
                                           .brackets = {fdi_tooth(11), fdi_tooth(23)},
                                           .tissue = tissue_change(tissue),
                                           .noise_mm = 0.02,
                                           .bend_mm = 0.08,
                                           .seed = seed});
}

void expect_movement(const Comparison& comparison, Tooth tooth, const Pose& expected, double tolerance_mm,
                     double tolerance_deg) {
  const ToothResult& result = comparison.teeth.at(tooth);
  ASSERT_EQ(result.status, ToothStatus::measured) << tooth.fdi() << ": " << result.reason;
  const Pose error = expected.inverse() * result.motion->after_from_before;
  const Vec3& centre_mm = comparison.pre_arch.crowns.at(tooth).centre_mm;
  EXPECT_LT((error * centre_mm - centre_mm).norm(), tolerance_mm) << tooth.fdi();
  EXPECT_LT(degrees(rotation_vector(error.linear()).norm()), tolerance_deg) << tooth.fdi();
}

std::optional<UnmeasurableError::Cause> refusal(const LabelledMesh& pre, const LabelledMesh& post) {
  try {
    compare(pre, post);
    return std::nullopt;
  } catch (const UnmeasurableError& error) {
    return error.cause;
  }
}

LabelledMesh without_palate(const LabelledMesh& arch, const Pose& mouth_from_scan) {
  return filtered(arch, [&](Index face) {
    return is_tooth(arch.labels[face]) || (mouth_from_scan * arch.mesh.centre_mm(face)).z() > -5;
  });
}

TEST(Comparison, RecoversThePublishedKnownMovements) {
  const std::array<Vec3, 14> shifts_mm{{{-2, 0, 0},
                                        {0, 1, 0},
                                        {2, 0, 0},
                                        {-2, 0, 0},
                                        {1, 2, 0},
                                        {-1, -1, 0},
                                        {0, 0, 0},
                                        {0, -3, 0},
                                        {0, -1, 0},
                                        {2, -2, 2},
                                        {0, -2, 0},
                                        {2, 0, 0},
                                        {2, 0, 0},
                                        {0, 1, 0}}};
  const std::map<std::size_t, Vec3> turns_deg{
      {2, {0, -2, 0}}, {3, {3, 0, 0}}, {6, {0, 0, 20}}, {7, {0, 0, -20}}, {8, {0, 3, 0}}};
  // As in the paper, crowns are cut out and moved as copies.
  LabelledMesh pre = filtered(test_mouth(), [](Index face) { return !is_tooth(test_mouth().labels[face]); });
  LabelledMesh post = pre;
  std::map<Tooth, Pose> truth;
  for (const auto& [tooth, faces] : faces_by_tooth(test_mouth().labels)) {
    const Mesh crown = submesh(test_mouth().mesh, faces);
    const std::size_t i = truth.size();
    truth[tooth] =
        motion_about(crown.vertices_mm.front(),
                     turns_deg.contains(i) ? Vec3(radians(1) * turns_deg.at(i)) : Vec3::Zero(), shifts_mm.at(i));
    append(pre, crown, label_of(tooth));
    append(post, transformed(crown, truth[tooth]), label_of(tooth));
  }
  post.mesh = transformed(post.mesh, Random(1).pose(80));
  const Comparison comparison = compare(pre, post);
  ASSERT_EQ(truth.size(), 14U);
  for (const auto& [tooth, motion] : truth) expect_movement(comparison, tooth, motion, 0.001, 0.01);
}

TEST(Comparison, ErrorsStayInsideTheStatedBounds) {
  int good_count = 0;
  for (const std::uint64_t seed : {1, 2, 3, 4}) {
    const TreatedArch after = treated(TissueModel::typical, {}, seed);
    const Comparison comparison = compare(test_mouth(), after.scan);
    good_count += comparison.superimposition.verdict == Verdict::good ? 1 : 0;
    for (const auto& [tooth, motion] : after.movements) {
      const ToothMotion& found = comparison.teeth.at(tooth).motion.value();
      expect_movement(comparison, tooth, motion, found.uncertainty_mm, found.uncertainty_deg);
    }
  }
  EXPECT_GE(good_count, 3) << "Only now and then may usual change be taken for growth";
}

TEST(Comparison, NeitherPoseNorThreadCountMatters) {
  LabelledMesh post = treated().scan;
  const Comparison first = compare(test_mouth(), post);
  const Pose moved_from_scan = Random(2).pose(300);
  post.mesh = transformed(post.mesh, Random(3).pose(300));
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const Comparison second = compare({transformed(test_mouth().mesh, moved_from_scan), test_mouth().labels}, post);
  for (const auto& [tooth, result] : first.teeth) {
    expect_movement(second, tooth,
                    moved_from_scan * result.motion.value().after_from_before * moved_from_scan.inverse(), 0.005, 0.02);
  }
}

TEST(Comparison, SwappingTheScansInvertsTheMovements) {
  const TreatedArch after = treated();
  const Comparison forward = compare(test_mouth(), after.scan);
  const Comparison backward = compare(after.scan, test_mouth());
  const Pose& pre_from_post = forward.superimposition.pre_from_post;
  for (const auto& [tooth, result] : forward.teeth) {
    expect_movement(backward, tooth,
                    pre_from_post.inverse() * result.motion.value().after_from_before.inverse() * pre_from_post, 0.15,
                    0.25);
  }
}

TEST(Comparison, AMirroredCaseGivesTheSameComponents) {
  const TreatedArch after = treated();
  const auto components = [](const Comparison& comparison, Tooth tooth) {
    return std::bit_cast<std::array<double, 6>>(clinical_components(
        comparison.pre_arch.crowns.at(tooth), comparison.teeth.at(tooth).motion.value().after_from_before));
  };
  const Comparison plain = compare(test_mouth(), after.scan);
  const Comparison mirror = compare(mirrored(test_mouth()), mirrored(after.scan));
  for (const auto& [tooth, motion] : after.movements) {
    EXPECT_THAT(components(mirror, tooth.mirrored()),
                testing::Pointwise(testing::DoubleNear(0.1), components(plain, tooth)))
        << tooth.fdi();
  }
}

TEST(Comparison, ShapeMendsTheModelsNumberButNeverTheUsers) {
  const Tooth first = fdi_tooth(14);
  const Tooth second = fdi_tooth(15);
  TreatedArch after = treated(TissueModel::typical, {first});
  renumber(after.scan.labels, {{second, first}});

  const Comparison mended =
      compare_scans({test_mouth().mesh, test_mouth().labels}, {after.scan.mesh, after.scan.labels, {{first, 0.95}}});
  EXPECT_EQ(mended.post_renumbering, (Renumbering{{first, second}}));
  EXPECT_EQ(mended.teeth.at(first).status, ToothStatus::only_pre);
  expect_movement(mended, second, after.movements.at(second), 0.3, 1);

  const Comparison kept = compare(test_mouth(), after.scan);
  EXPECT_TRUE(kept.post_renumbering.empty());
  EXPECT_NE(kept.teeth.at(first).status, ToothStatus::measured);
}

TEST(Comparison, ANumberThatBothScansDoubtIsNotGivenAsMeasured) {
  const TreatedArch after = treated();
  const Tooth molar = fdi_tooth(16);
  const Comparison comparison = compare_scans({test_mouth().mesh, test_mouth().labels, {{molar, 0.55}}},
                                              {after.scan.mesh, after.scan.labels, {{molar, 0.6}}});
  EXPECT_EQ(comparison.teeth.at(molar).status, ToothStatus::doubtful);
  EXPECT_THAT(comparison.teeth.at(molar).reason, HasSubstr("number"));
}

TEST(Comparison, FindsACrownThatTurnedAQuarter) {
  const Tooth premolar = fdi_tooth(25);
  const Crown crown = describe_arch(test_mouth().mesh, test_mouth().labels).crowns.at(premolar);
  const Pose turn = motion_from_components(crown, {.buccal_mm = 1, .rotation_deg = 85});
  expect_movement(
      compare(test_mouth(), simulate_treatment(test_mouth(), {.movements = {{premolar, turn}}, .noise_mm = 0.02}).scan),
      premolar, turn, 0.05, 0.3);
}

TEST(Comparison, SaysHowFarThePalateSplit) {
  const Superimposition split = compare(test_mouth(), treated(TissueModel::split).scan).superimposition;
  EXPECT_NEAR(split.palate_split_mm, tissue_change(TissueModel::split).split_mm, 0.5);
  EXPECT_EQ(split.verdict, Verdict::caution);
}

TEST(Comparison, PointsOutTheSameScanGivenTwice) {
  const Comparison comparison =
      compare(test_mouth(), {transformed(test_mouth().mesh, Random(4).pose(50)), test_mouth().labels});
  EXPECT_THAT(comparison.superimposition.findings, Contains(HasSubstr("the same scan")));
}

TEST(Comparison, RefusesStrangersUnlessToldToGoOn) {
  const LabelledMesh stranger = generate_arch({.seed = 12});
  EXPECT_TRUE(refusal(test_mouth(), stranger));
  for (const auto& [tooth, result] : compare(test_mouth(), stranger, {.accept_doubtful = true}).teeth)
    EXPECT_NE(result.status, ToothStatus::measured);
}

TEST(Comparison, WithNoPalateOnlyRelativeMovementsAreGiven) {
  const TreatedArch after = treated();
  const LabelledMesh post = without_palate(after.scan, after.pre_from_post);
  EXPECT_EQ(refusal(test_mouth(), post), UnmeasurableError::Cause::no_palate);

  const Tooth anchor = fdi_tooth(16);
  const Comparison relative = compare(test_mouth(), post, {.reference = Reference::teeth, .reference_teeth = {anchor}});
  EXPECT_THAT(relative.superimposition.findings, Contains(HasSubstr("relative to 16")));
  expect_movement(relative, anchor, Pose::Identity(), 0.001, 0.01);
}

TEST(Comparison, AReferenceToothIsNamedByItsMendedNumber) {
  const Tooth first = fdi_tooth(14);
  const Tooth second = fdi_tooth(15);
  Labels swapped = test_mouth().labels;
  renumber(swapped, {{first, second}, {second, first}});
  const TreatedArch after = treated();
  const Comparison relative =
      compare_scans({test_mouth().mesh, swapped, {{first, 0.6}, {second, 0.6}}}, {after.scan.mesh, after.scan.labels},
                    {.reference = Reference::teeth, .reference_teeth = {first}});
  ASSERT_EQ(relative.pre_renumbering.size(), 2U);
  expect_movement(relative, first, Pose::Identity(), 0.001, 0.01);
}

TEST(Comparison, TheWholeRugaeAreANamedChoice) {
  const TreatedArch after = treated();
  const Superimposition result =
      compare(test_mouth(), after.scan, {.reference = Reference::whole_rugae}).superimposition;
  EXPECT_EQ(std::ssize(result.region_faces), std::ranges::count(test_mouth().labels, Label::rugae));
  EXPECT_LT((result.pre_from_post * after.pre_from_post.inverse()).translation().norm(), 1);
}

}  // namespace

}  // namespace palatrace
