#include <gmock/gmock.h>

#include "core/evaluation/evaluation_text.hpp"
#include "core/io/mesh_writers.hpp"
#include "tests/support/mouths.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::HasSubstr;

/// Faces of 10 mm² each, with these true and found numbers.
ScanScore score_of(const std::vector<std::pair<int, int>>& numbers) {
  LabelledMesh truth;
  Segmentation found;
  for (const auto& [real, given] : numbers) {
    append(truth, {{{0, 0, 0}, {4, 0, 0}, {0, 5, 0}}, {{0, 1, 2}}}, static_cast<Label>(real));
    found.labels.push_back(static_cast<Label>(given));
  }
  return score_scan(truth, found);
}

TEST(ScanScore, AWrongNumberCostsTheToothButNotItsOutline) {
  const ScanScore score = score_of({{11, 11}, {11, 11}, {11, 0}, {0, 11}, {12, 13}});
  EXPECT_DOUBLE_EQ(score.teeth.at(1).iou, 0.5);
  EXPECT_DOUBLE_EQ(score.teeth.at(0).iou, 0);
  EXPECT_DOUBLE_EQ(score.teeth.at(0).outline_iou, 1);
  EXPECT_FALSE(score.teeth.at(0).is_rightly_numbered);
  EXPECT_DOUBLE_EQ(score.tooth_iou(), 0.5 / 3);
  EXPECT_FALSE(score.rugae_iou);
}

TEST(ScanScore, AllowsForAnOnlyPremolarAndForDentitionAlone) {
  EXPECT_DOUBLE_EQ(score_of({{15, 14}, {63, 23}}).tooth_iou(), 1);
  EXPECT_DOUBLE_EQ(score_of({{15, 14}, {14, 15}}).tooth_iou(), 0);
}

TEST(PixelScore, GivesAccuracyPrecisionAndIou) {
  PixelScore pixels;
  for (const Label found : {Label::gum, Label::gum, Label::rugae}) pixels.add(Label::gum, found);
  pixels.add(Label::rugae, Label::rugae);
  EXPECT_DOUBLE_EQ(pixels.accuracy(), 0.75);
  EXPECT_DOUBLE_EQ(pixels.classes().at(Label::gum).precision, 1);
  EXPECT_DOUBLE_EQ(pixels.classes().at(Label::gum).iou, 2.0 / 3);
  EXPECT_DOUBLE_EQ(pixels.classes().at(Label::rugae).precision, 0.5);
}

TEST(Evaluation, FindsTheScanWhoseLabelsDisagree) {
  const ScratchFolder folder;
  Labels swapped = test_mouth().labels;
  renumber(swapped, {{fdi_tooth(16), fdi_tooth(17)}, {fdi_tooth(17), fdi_tooth(16)}});
  folder.write("right.ply", ply_bytes({test_mouth().mesh, test_mouth().labels}));
  folder.write("swapped.ply", ply_bytes({test_mouth().mesh, swapped}));
  const Evaluation evaluation =
      evaluate(find_labelled_files(std::array{folder.path()}), Segmenter(), {.worst_count = 1});
  ASSERT_EQ(evaluation.worst.size(), 1U);
  EXPECT_EQ(evaluation.worst[0].first, "swapped.ply");
  const Bitmap& sheet = evaluation.worst[0].second;
  EXPECT_EQ(std::ssize(sheet.values), 3L * sheet.width_px * sheet.height_px);
  EXPECT_THAT(summary_text(evaluation), HasSubstr("Teeth numbered rightly: 26 of 28"));
  EXPECT_THAT(scan_line(evaluation.uppers[1]), HasSubstr("(as 17)"));
  EXPECT_GT(evaluation.pixels.accuracy(), 0.85);
}

TEST(Evaluation, HardCasesAreScansThatCanBeSegmented) {
  const ScratchFolder folder;
  const Dataset dataset =
      find_labelled_files(std::array{folder.write("arch.ply", ply_bytes({test_mouth().mesh, test_mouth().labels}))});
  const Evaluation evaluation = evaluate(dataset, Segmenter(), {.hard_cases_per_scan = 2});
  ASSERT_EQ(evaluation.uppers.size(), 2U);
  for (const EvaluatedScan& scan : evaluation.uppers) EXPECT_GT(scan.score.tooth_iou(), 0.6) << scan_line(scan);
}

}  // namespace

}  // namespace palatrace
