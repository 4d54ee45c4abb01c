#include "core/segmentation/segmenter.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/anatomy/arch.hpp"
#include "core/base/random.hpp"
#include "core/io/scan.hpp"
#include "core/mesh/adjacency.hpp"
#include "core/mesh/welding.hpp"
#include "core/segmentation/min_cut.hpp"
#include "core/segmentation/numbering.hpp"
#include "core/simulation/solids.hpp"
#include "tests/support/label_iou.hpp"
#include "tests/support/mouths.hpp"
#include "tests/support/shared_data.hpp"

namespace palatrace {
namespace {

std::optional<UnmeasurableError::Cause> refusal(const Segmenter& segmenter, const Mesh& mesh) {
  try {
    std::ignore = segmenter.segment(mesh);
    return std::nullopt;
  } catch (const UnmeasurableError& error) {
    return error.cause;
  }
}

TEST(Segmenter, LabelsAMouthInAnyPoseWithOneRegionForEachTooth) {
  const Segmenter segmenter;
  const auto& [mesh, truth] = test_mouth();
  Random random(1);
  for (int trial = 0; trial < 3; ++trial) {
    const Labels found = segmenter.segment(transformed(mesh, random.pose(500))).labels;
    EXPECT_GT(mean_tooth_iou(label_ious(mesh, truth, found)), 0.88);
    const auto regions =
        connected_regions(face_neighbours(mesh), [&](Index a, Index b) { return found[a] == found[b]; });
    EXPECT_EQ(std::ranges::count_if(regions, [&](const auto& faces) { return is_tooth(found[faces.front()]); }), 14);
  }
}

TEST(Segmenter, AVoidInsideACrownBelongsToItAndAScrapOutsideDoesNot) {
  const Crown crown = describe_arch(test_mouth().mesh, test_mouth().labels).crowns.at(fdi_tooth(11));
  const auto label_of_piece = [&](const Vec3& place_mm) {
    Mesh mesh = test_mouth().mesh;
    Mesh piece = rod(place_mm, place_mm + 0.5 * crown.crown_axes.mesial, 0.2);
    weld(piece);
    const std::size_t middle = mesh.faces.size() + piece.faces.size() / 2;
    append(mesh, piece);
    return Segmenter().segment(mesh).labels[middle];
  };
  EXPECT_EQ(label_of_piece(crown.tip_mm - 2 * crown.crown_axes.occlusal), label_of(fdi_tooth(11)));
  EXPECT_EQ(label_of_piece(crown.tip_mm + 2 * crown.crown_axes.occlusal), Label::gum);
}

TEST(Segmenter, RefusesWhatIsNoArch) {
  const Mesh tetrahedron{{{0, 0, 0}, {60, 0, 0}, {0, 50, 0}, {10, 10, 25}},
                         {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
  EXPECT_EQ(refusal(Segmenter(), tetrahedron), UnmeasurableError::Cause::not_an_arch);
}

TEST(Segmenter, StopsWhenAsked) {
  const std::stop_source stop;
  const Progress progress{[&](double fraction) {
                            if (fraction > 0) stop.request_stop();
                          },
                          stop.get_token()};
  EXPECT_THROW(std::ignore = Segmenter().segment(test_mouth().mesh, progress), Cancelled);
}

TEST(Segmenter, MeetsItsFiguresOnRealScansThatItNeverSaw) {
  SKIP_WITHOUT_SHARED_DATA();
  const Segmenter segmenter;
  double teeth = 0;
  double rugae = 0;
  double count = 0;
  for (const auto& file : std::filesystem::directory_iterator(shared_data_folder() / "scans" / "validation")) {
    const Scan scan = read_scan(file.path());
    const Labels found = segmenter.segment(transformed(scan.surface, Random(file.file_size()).pose(100))).labels;
    const LabelIous ious = label_ious(scan.surface, scan.labels, found);
    teeth += mean_tooth_iou(ious);
    rugae += ious.at(Label::rugae);
    ++count;
  }
  EXPECT_GT(teeth / count, 0.94);
  EXPECT_GT(rugae / count, 0.85);
}

TEST(Segmenter, RefusesRealLowerJaws) {
  SKIP_WITHOUT_SHARED_DATA();
  const Segmenter segmenter;
  for (const auto& file : std::filesystem::directory_iterator(shared_data_folder() / "scans" / "lower")) {
    EXPECT_EQ(refusal(segmenter, read_scan(file.path()).surface), UnmeasurableError::Cause::lower_jaw) << file.path();
  }
}

TEST(LabelIou, AnInventedToothScoresNothing) {
  const Mesh strip{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}, {{0, 1, 2}, {1, 3, 2}}};
  const Label canine = label_of(fdi_tooth(13));
  EXPECT_DOUBLE_EQ(mean_tooth_iou(label_ious(strip, {canine, canine}, {canine, label_of(fdi_tooth(14))})), 0.25);
}

/// Crowns in a touching row, each with the given probabilities of FDI numbers.
std::vector<CrownInstance> row_of(const std::vector<std::map<int, float>>& beliefs) {
  std::vector<CrownInstance> row;
  for (const auto& belief : beliefs) {
    const double angle_rad = 0.15 + 0.28 * static_cast<double>(row.size());
    CrownInstance& crown = row.emplace_back(Vec3(27 * std::sin(angle_rad), 27 * std::cos(angle_rad) - 27, 0), 120);
    for (const auto& [fdi, probability] : belief)
      crown.probabilities[labelling_task::class_of(label_of(fdi_tooth(fdi)))] = probability;
  }
  return row;
}

TEST(Numbering, NeighboursOverruleACrownsOwnGuess) {
  const ArchNumbers numbers =
      number_crowns(row_of({{{21, 1}}, {{22, 1}}, {{23, 1}}, {{25, 0.6F}, {24, 0.4F}}, {{25, 1}}, {{26, 1}}}));
  ASSERT_EQ(numbers.crowns.size(), 6U);
  EXPECT_EQ(numbers.crowns[3].tooth.fdi(), 24);
  EXPECT_FALSE(numbers.confidence.at(fdi_tooth(25)).doubtful());
}

TEST(Numbering, AnEvenChoiceIsDoubtfulAndNamesTheOther) {
  const ArchNumbers numbers =
      number_crowns(row_of({{{21, 1}}, {{22, 1}}, {{23, 1}}, {{25, 0.6F}, {24, 0.4F}}, {{26, 1}}}));
  EXPECT_TRUE(numbers.confidence.at(fdi_tooth(25)).doubtful());
  EXPECT_EQ(numbers.confidence.at(fdi_tooth(25)).second_best, fdi_tooth(24));
}

RC_GTEST_PROP(MinCut, NoOtherChoiceIsCheaper, (std::uint64_t seed)) {
  constexpr Index node_count = 8;
  Random random(seed);
  CutProblem problem;
  for (Index node = 0; node < node_count; ++node) {
    problem.gains.push_back(static_cast<float>(random.normal(1)));
    for (Index other = 0; other < node; ++other) {
      if (random.chance(0.3)) problem.links.push_back({node, other, static_cast<float>(random.uniform(0, 1))});
    }
  }
  const auto cost = [&](const auto& side_of) {
    double sum = 0;
    for (Index node = 0; node < node_count; ++node) sum -= side_of(node) ? problem.gains[node] : 0;
    for (const CutProblem::Link& link : problem.links)
      sum += side_of(link.first) != side_of(link.second) ? link.cost : 0;
    return sum;
  };
  const std::vector<bool> sides = solve_cut(problem);
  const double found = cost([&](Index node) { return sides[node]; });
  for (unsigned choice = 0; choice < 1U << node_count; ++choice)
    RC_ASSERT(found <= cost([&](Index node) { return (choice >> node & 1U) != 0; }) + 1e-3);
}

}  // namespace

}  // namespace palatrace
