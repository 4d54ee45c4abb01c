#include "core/segmentation/segmenter.hpp"

#include <gtest/gtest.h>

#include "core/anatomy/arch.hpp"
#include "core/base/random.hpp"
#include "core/io/scan.hpp"
#include "core/mesh/adjacency.hpp"
#include "core/mesh/welding.hpp"

#include "core/evaluation/scan_score.hpp"
#include "core/segmentation/numbering.hpp"
#include "core/simulation/solids.hpp"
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
  const Mesh& mesh = test_mouth().mesh;
  Random random(1);
  for (int trial = 0; trial < 3; ++trial) {
    const Labels found = segmenter.segment(transformed(mesh, random.pose(500))).labels;
    EXPECT_GT(score_scan(test_mouth(), {found}).tooth_iou(), 0.88);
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
    const ScanScore score = score_scan({scan.surface, scan.labels}, {found});
    teeth += score.tooth_iou();
    rugae += score.rugae_iou.value();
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

}  // namespace

}  // namespace palatrace
