#include "core/case/exports.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/case/analysis.hpp"
#include "core/case/demo.hpp"
#include "core/case/export_guard.hpp"
#include "core/case/mesh_exports.hpp"
#include "core/case/wording.hpp"
#include "core/io/csv.hpp"
#include "core/mesh/point_index.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::HasSubstr;

std::string csv_cell(const std::string& csv, const std::string& tooth, const std::string& heading) {
  const std::vector<CsvLine> lines = parse_csv(csv, ',');
  const auto row = std::ranges::find(lines, tooth, [](const CsvLine& line) { return line.cells.front(); });
  return lines.at(row - lines.begin()).cells.at(std::ranges::find(lines[0].cells, heading) - lines[0].cells.begin());
}

TEST(Wording, GivesASizeAndALetterButNoLetterForNothing) {
  const ClinicalComponents components{.mesial_mm = -0.04, .buccal_mm = -10.04, .extrusion_mm = 0.66, .tip_deg = -5.71};
  EXPECT_EQ(size_and_letter(component_columns()[0], components), "0.0");
  EXPECT_EQ(size_and_letter(component_columns()[1], components), "10.0 L");
  EXPECT_EQ(size_and_letter(component_columns()[2], components), "0.7 E");
  EXPECT_EQ(size_and_letter(component_columns()[3], components), "5.7° D");
  EXPECT_EQ(parse_tooth("13", Numbering::universal), fdi_tooth(25));
  EXPECT_EQ(parse_tooth("ure", Numbering::palmer), fdi_tooth(55));
}

TEST(Exports, JsonHoldsTheKnownMovementAndNoValuesForAnExtraction) {
  const auto json = nlohmann::json::parse(movement_json(analysed_case()));
  EXPECT_EQ(json.at("format"), "palatrace-movement");
  const auto& canine = json.at("teeth").at("13");
  EXPECT_EQ(canine.at("status"), "measured");
  EXPECT_NEAR(canine.at("extrusion_mm").get<double>(), canine_shift_mm().z(), 0.05);
  EXPECT_NEAR(canine.at("matrix").at(2).at(3).get<double>(), canine_shift_mm().z(), 0.05);
  EXPECT_NEAR(canine.at("jaw_frame").at("occlusal_mm").get<double>(), canine_shift_mm().z(), 0.05);
  EXPECT_EQ(json.at("teeth").at("24").at("status"), "only_pre");
  EXPECT_FALSE(json.at("teeth").at("24").contains("mesial_mm"));
  EXPECT_NEAR(json.at("arch_measures").at("intermolar_width").at("change_mm").get<double>(), 0, 0.3);
}

TEST(Exports, CsvNamesItsNumberingAndKeepsTextAsText) {
  Case named = analysed_case();
  named.patient_name = "=1+1, \"Zoë\"";
  const std::string csv = movement_csv(named, Numbering::universal);
  EXPECT_TRUE(csv.starts_with("\xEF\xBB\xBFtooth,"));
  EXPECT_EQ(csv_cell(csv, "6", "numbering"), "Universal");
  EXPECT_NEAR(std::stod(csv_cell(csv, "6", "extrusion_mm")), canine_shift_mm().z(), 0.05);
  EXPECT_EQ(csv_cell(csv, "12", "extrusion_mm"), "");
  EXPECT_EQ(csv_cell(csv, "12", "patient"), "'=1+1, \"Zoë\"");
}

TEST(Exports, SayWhetherLabelsWereCorrectedByHand) {
  EXPECT_THAT(movement_json(analysed_case()), HasSubstr("\"corrected_by_hand\": false"));
  Case corrected = analysed_case();
  corrected.history.done_count = 2;
  EXPECT_THAT(movement_json(corrected), HasSubstr("\"corrected_by_hand\": true,\n  \"manual_edits\": 2"));
  EXPECT_THAT(movement_csv(corrected), testing::EndsWith(",yes\r\n"));
}

TEST(Exports, MeshesAreSuperimposedAndSplitIntoCrowns) {
  const auto files = mesh_exports(analysed_case());
  EXPECT_EQ(files.size(), 6U + 14 + 13);
  const auto read = [&](const char* name) { return parse_scan(name, {files.at(name), {}}); };
  EXPECT_EQ(read("post-labelled.vtp").labels, analysed_case().post().scan->labels);
  const PointIndex before(read("pre-fdi-16.stl").surface.vertices_mm);
  for (const Vec3& vertex : read("post-fdi-16.stl").surface.vertices_mm)
    ASSERT_LT(before.nearest(vertex).distance_mm, 0.05);
  EXPECT_LT(
      (read("post-superimposed.ply").surface.centre_mm(0) - analysed_case().pre().scan->surface.centre_mm(0)).norm(),
      0.05);
}

TEST(Exports, NeverOverwriteAnOriginalUnderAnyName) {
  const ScratchFolder folder;
  const std::array inputs{folder.write("scan.ply", labelled_case().pre().scan->source.bytes)};
  std::filesystem::create_symlink(inputs[0], folder / "link.json");
  EXPECT_THROW(check_export_path(folder / "link.json", inputs), UsageError);
  EXPECT_THROW(check_export_path(folder / "./scan.ply", labelled_case()), UsageError);
  EXPECT_NO_THROW(check_export_path(folder.write("old.json", "{}"), labelled_case()));
}

TEST(Analysis, NamesTheScanWhoseLabelsCannotBeUsed) {
  const auto with_post_labels = [](const Labels& labels) {
    Case changed = labelled_case();
    changed.timepoints[1].scan =
        std::make_shared<const Scan>(parse_scan("b.ply", {labelled_ply({small_arch().mesh, labels}), {}}));
    use_file_labels(changed);
  };
  EXPECT_THAT(message_of<ReadError>([&] { with_post_labels({}); }),
              HasSubstr("b.ply (after treatment): it has no labels"));
  EXPECT_THAT(message_of<UnmeasurableError>([&] { with_post_labels(Labels(small_arch().labels.size(), Label{36})); }),
              HasSubstr("lower jaw"));
}

TEST(Demo, GoesThroughTheNetworkAndGivesItsKnownMovements) {
  Case demo = demo_case();
  EXPECT_TRUE(demo.synthetic && demo.pre().scan->synthetic && demo.pre().scan->labels.empty());
  segment_scans(demo, Segmenter());
  compare_timepoints(demo);
  EXPECT_EQ(demo.comparison->superimposition.verdict, Verdict::good);
  EXPECT_EQ(demo.comparison->teeth.size(), 14U);
  for (const auto& [tooth, truth] : demo_movements()) {
    SCOPED_TRACE(tooth.fdi());
    const ToothResult& result = demo.comparison->teeth.at(tooth);
    ASSERT_EQ(result.status, ToothStatus::measured);
    const Vec3& centre_mm = demo.comparison->pre_arch.crowns.at(tooth).centre_mm;
    EXPECT_LT((result.motion->after_from_before * centre_mm - truth * centre_mm).norm(), 0.25);
    EXPECT_LT(degrees(rotation_vector(result.motion->after_from_before.linear() * truth.linear().transpose()).norm()),
              1);
  }
}

}  // namespace

}  // namespace palatrace
