#include <gmock/gmock.h>

#include "core/mesh/adjacency.hpp"
#include "core/mesh/point_index.hpp"
#include "core/simulation/generated_arch.hpp"
#include "tests/support/mouths.hpp"
#include "tests/support/trials.hpp"

namespace palatrace {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

Comparison compare(const Trial& trial, const ComparisonSettings& settings = {}) {
  return compare_scans({trial.before.mesh, trial.before.labels}, {trial.after.scan.mesh, trial.after.scan.labels},
                       settings);
}

Trial treated(const Treatment& treatment) { return {test_mouth(), simulate_treatment(test_mouth(), treatment)}; }

Tally tally_of(const Comparison& comparison, const Trial& trial) {
  Tally tally;
  tally.add(comparison, trial.after.movements);
  return tally;
}

void expect_all_within(const Tally& tally, double tolerance_mm) {
  ASSERT_EQ(std::ssize(tally.errors_mm), tally.teeth) << tally.summary();
  EXPECT_LT(std::ranges::max(tally.errors_mm), tolerance_mm) << tally.summary();
  EXPECT_EQ(tally.silently_wrong, 0);
}

TEST(Superimposition, NoApplianceIsPartOfTheReferenceEvenWhenItMovedWithTheMolars) {
  using enum PalatalAppliance;
  for (const PalatalAppliance kind : {nance_button, transpalatal_arch, expander, miniscrews}) {
    SCOPED_TRACE(std::to_underlying(kind));
    const Trial trial = appliance_trial(test_mouth(), kind, 1);
    const Comparison comparison = compare(trial);
    EXPECT_THAT(comparison.superimposition.findings, Contains(HasSubstr("appliance")));
    expect_all_within(tally_of(comparison, trial), 0.4);
    const PointIndex mouth(test_mouth().mesh.vertices_mm);
    for (const Index face : comparison.superimposition.region_faces)
      ASSERT_EQ(mouth.nearest(trial.before.mesh.vertices_mm[trial.before.mesh.faces[face][0]]).distance_mm, 0);
  }
}

TEST(Superimposition, AButtonWithoutItsWiresGivesNoWrongTooth) {
  const Trial trial = appliance_trial(test_mouth(), PalatalAppliance::bare_button, 1);
  const Tally tally = tally_of(compare(trial), trial);
  EXPECT_EQ(tally.silently_wrong, 0);
  EXPECT_EQ(tally.covered, std::ssize(tally.errors_mm));
}

/// As between one computer's precision and another's.
TEST(Superimposition, HardlyChangesWithAFewLabelsAtTheBorders) {
  Trial trial = treated(usual_treatment(test_mouth(), TissueModel::typical, 1));
  const Comparison expected = compare(trial);
  Random random(1);
  for (LabelledMesh* scan : {&trial.before, &trial.after.scan}) {
    const FaceNeighbours neighbours = face_neighbours(scan->mesh);
    const Labels given = scan->labels;
    for (Index face = 0; face < given.size(); ++face) {
      if (neighbours[face][0] != no_index && random.chance(0.1)) scan->labels[face] = given[neighbours[face][0]];
    }
    ASSERT_NE(scan->labels, given);
  }
  for (const auto& [tooth, result] : compare(trial).teeth) {
    const Vec3& centre_mm = expected.pre_arch.crowns.at(tooth).centre_mm;
    EXPECT_LT((result.motion.value().after_from_before * centre_mm -
               expected.teeth.at(tooth).motion.value().after_from_before * centre_mm)
                  .norm(),
              0.01)
        << tooth.fdi();
  }
}

TEST(Superimposition, ABarePalateThatChangedAsUsualIsSaidToAgree) {
  const auto findings =
      compare(treated(usual_treatment(test_mouth(), TissueModel::typical, 1))).superimposition.findings;
  EXPECT_THAT(findings, Contains(HasSubstr("parts agree")));
  EXPECT_THAT(findings, Not(Contains(testing::AnyOf(HasSubstr("appliance"), HasSubstr("growth")))));
}

TEST(Superimposition, GrowthIsNotTakenForATilt) {
  const Trial trial =
      treated({.movements = random_movements(test_mouth(), 1, 10, 1), .tissue = {.growth_mm = 0.8}, .noise_mm = 0.02});
  const Comparison comparison = compare(trial);
  EXPECT_THAT(comparison.superimposition.findings, Contains(HasSubstr("growth")));
  const Tally tally = tally_of(comparison, trial);
  EXPECT_EQ(tally.silently_wrong, 0);
  EXPECT_EQ(tally.covered, std::ssize(tally.errors_mm));
}

TEST(Superimposition, APaintedRegionIsAllThatCounts) {
  // The left half of the palate has swollen.
  Trial trial =
      treated({.movements = random_movements(test_mouth(), 1, 10, 1), .noise_mm = 0.02, .random_pose = false});
  for (Vec3& vertex : trial.after.scan.mesh.vertices_mm) {
    if (vertex.z() < -9 && vertex.x() > 2) vertex.z() += 0.5;
  }
  ComparisonSettings settings{.reference = Reference::painted};
  for (Index face = 0; face < test_mouth().labels.size(); ++face) {
    const Vec3 centre_mm = test_mouth().mesh.centre_mm(face);
    if (centre_mm.z() < -6 && centre_mm.x() < 0 && centre_mm.x() > -16 && centre_mm.y() < -8)
      settings.painted_faces.push_back(face);
  }
  const Comparison comparison = compare(trial, settings);
  EXPECT_TRUE(std::ranges::includes(settings.painted_faces, comparison.superimposition.region_faces));
  expect_all_within(tally_of(comparison, trial), 0.1);
}

TEST(ScannerWarp, IsTakenOutWhereTheCrownsShowItAndNotInventedElsewhere) {
  const auto worst_mm = [](double bend_mm, double ripple_mm) {
    const Trial trial = treated({.noise_mm = 0.01, .bend_mm = bend_mm, .ripple_mm = ripple_mm});
    return std::ranges::max(tally_of(compare(trial), trial).errors_mm);
  };
  EXPECT_LT(worst_mm(0.3, 0), 0.1);
  EXPECT_LT(worst_mm(0, 0.015), 0.07);
}

TEST(CrownFit, HoldsUnderBandsWearSwollenGumAndEruption) {
  for (const auto altered : {&Treatment::bands, &Treatment::worn, &Treatment::overgrown}) {
    Treatment treatment{.movements = random_movements(test_mouth(), 2, 15, 2), .noise_mm = 0.02, .random_pose = false};
    treatment.*altered = {fdi_tooth(16), fdi_tooth(27)};
    if (altered != &Treatment::bands) (treatment.*altered).insert({fdi_tooth(11), fdi_tooth(23), fdi_tooth(25)});
    Trial trial = treated(treatment);
    expect_all_within(tally_of(compare(trial), trial), 0.12);

    std::swap(trial.before, trial.after.scan);
    for (auto& [tooth, movement] : trial.after.movements) movement = movement.inverse();
    expect_all_within(tally_of(compare(trial), trial), 0.12);
  }
}

TEST(CrownFit, APrimaryToothIsNotMatchedToItsSuccessor) {
  Trial trial = treated({.noise_mm = 0.02});
  const Tooth successor = fdi_tooth(15);
  const Tooth primary = fdi_tooth(55);
  trial.before = filtered(test_mouth(), [&](Index face) { return test_mouth().labels[face] != label_of(successor); });
  const LabelledMesh donor = generate_arch({.seed = 9});
  append(trial.before, submesh(donor.mesh, faces_by_tooth(donor.labels).at(successor)), label_of(primary));
  const Comparison comparison = compare_scans({trial.before.mesh, trial.before.labels, {{primary, 0.8}}},
                                              {trial.after.scan.mesh, trial.after.scan.labels, {{successor, 0.8}}});
  EXPECT_EQ(comparison.teeth.at(primary).status, ToothStatus::only_pre);
  EXPECT_EQ(comparison.teeth.at(successor).status, ToothStatus::only_post);
}

TEST(CrownFit, ACrownThatTheLabelsMissedIsNotCalledExtractedOrErupted) {
  const Tooth missed = fdi_tooth(24);
  const Tooth merged = fdi_tooth(12);
  const Tooth extracted = fdi_tooth(14);
  Trial trial =
      treated({.movements = random_movements(test_mouth(), 3, 15, 3), .extracted = {extracted}, .noise_mm = 0.02});
  std::ranges::replace(trial.after.scan.labels, label_of(missed), Label::gum);
  std::ranges::replace(trial.before.labels, label_of(merged), label_of(fdi_tooth(11)));
  const Comparison comparison = compare(trial);
  EXPECT_THAT(comparison.teeth.at(missed).reason, HasSubstr("second scan too"));
  EXPECT_THAT(comparison.teeth.at(merged).reason, HasSubstr("first scan too"));
  EXPECT_EQ(comparison.teeth.at(missed).status, ToothStatus::not_matched);
  EXPECT_EQ(comparison.teeth.at(extracted).status, ToothStatus::only_pre);
}

}  // namespace

}  // namespace palatrace
