#include <QAbstractButton>
#include <QAction>
#include <QDir>
#include <QListWidget>
#include <QTabWidget>
#include <QTableWidget>

#include "core/case/analysis.hpp"
#include "core/case/editing.hpp"
#include "core/io/files.hpp"
#include "tests/support/label_iou.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/ui/workbench_driver.hpp"
#include "ui/report/pdf_report.hpp"
#include "ui/workbench/number_chart.hpp"

namespace palatrace {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Qt reads the scale when the application starts, so this must be the first base.
class DisplayScale : public testing::WithParamInterface<const char*> {
 protected:
  DisplayScale() { qputenv("QT_SCALE_FACTOR", GetParam()); }
  ~DisplayScale() override { qunsetenv("QT_SCALE_FACTOR"); }
};

const Crown& crown(int fdi) { return analysed_case().comparison->pre_arch.crowns.at(fdi_tooth(fdi)); }
const Mesh& mesh() { return analysed_case().pre().scan->surface; }
const Labels& truth() { return analysed_case().pre().segmentation->labels; }
Vec3 in_jaw(double x, double y, double z = 0) {
  return analysed_case().comparison->pre_arch.jaw_from_scan.inverse() * Vec3(x, y, z);
}

std::vector<Vec3> ring(const Vec3& centre_mm, double radius_mm) {
  std::vector<Vec3> points_mm(16);
  for (int step = 0; Vec3& point_mm : points_mm)
    point_mm = centre_mm + radius_mm * (Eigen::AngleAxisd(radians(24 * step++), Vec3::UnitZ()) * Vec3::UnitX());
  return points_mm;
}

Case spoiled(Case patient_case, const std::function<void(Draft&)>& spoil) {
  Draft draft = draft_of(patient_case.pre());
  spoil(draft);
  set_draft(patient_case.timepoints[0], std::move(draft));
  compare_timepoints(patient_case);
  return patient_case;
}

class Bench : public DisplayScale, public WorkbenchDriver {
 protected:
  void start(const Case& patient_case = analysed_case()) {
    ASSERT_EQ(window->devicePixelRatioF(), std::stod(GetParam()));
    open(patient_case);
    press("correct_button");
    settle();
    ASSERT_TRUE(shows("canvas"));
  }

  [[nodiscard]] double iou(int fdi) const { return label_ious(mesh(), truth(), labels()).at(label_of(fdi_tooth(fdi))); }
  [[nodiscard]] bool holds(int fdi, int was) const {
    return crown_faces(labels(), fdi_tooth(fdi)) == crown_faces(truth(), fdi_tooth(was));
  }
  [[nodiscard]] double area_mm2(Label label) const {
    double sum_mm2 = 0;
    for (std::size_t face = 0; face < labels().size(); ++face)
      sum_mm2 += labels()[face] == label ? mesh().area_mm2(face) : 0;
    return sum_mm2;
  }
  [[nodiscard]] QColor colour_at(const Vec3& point_mm) {
    settle();
    return canvas().grab().toImage().pixelColor(
        (canvas().devicePixelRatioF() * canvas().projection().project(point_mm)).toPoint());
  }
  void undo_all() {
    while (find<QAction>("undo").isEnabled()) key(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(labels(), truth());
  }
};

INSTANTIATE_TEST_SUITE_P(AtScale, Bench, testing::Values("1", "1.5"));

TEST_P(Bench, FixesIdentity) {
  start();
  EXPECT_LE(window->minimumSizeHint().width(), 1366);
  key(Qt::Key_Delete);
  EXPECT_THAT(text_of("prompt").toStdString(), HasSubstr("Select a tooth first"));
  click_at(crown(17).centre_mm);
  key(Qt::Key_R);
  click_number(18);
  EXPECT_TRUE(holds(18, 17));
  drag(find<QWidget>("number_chart"), {number_place(fdi_tooth(15)).center(), number_place(fdi_tooth(54)).center()});
  EXPECT_TRUE(holds(54, 15));
  click_number(13);
  key(Qt::Key_P);
  EXPECT_TRUE(holds(53, 13));
  click_at(crown(11).centre_mm);
  press("swap_teeth");
  click_at(crown(12).centre_mm);
  EXPECT_TRUE(holds(11, 12) && holds(12, 11));
  click_number(25);
  key(Qt::Key_Plus);
  EXPECT_TRUE(holds(26, 25) && holds(28, 27) && holds(24, 24));
  press("shift_mesial");
  EXPECT_TRUE(holds(25, 25) && holds(27, 27));

  key(Qt::Key_M);
  click_at(crown(26).centre_mm);
  EXPECT_EQ(iou(26), 0);
  key(Qt::Key_X);
  const Vec3 contact_mm = crown(26).mesial_contact_mm;
  stroke({contact_mm - 6 * crown(26).arch_axes.buccal, contact_mm + 6 * crown(26).arch_axes.buccal});
  EXPECT_GT(std::min(iou(25), iou(26)), 0.95);
  key(Qt::Key_Delete);
  EXPECT_EQ(iou(26), 0);
  key(Qt::Key_T);
  click_at(crown(26).centre_mm);
  EXPECT_GT(iou(26), 0.9);
  click_number(22);
  key(Qt::Key_U);
  EXPECT_EQ(corrections().marks.faces_with(Mark::supernumerary), crown_faces(truth(), fdi_tooth(22)));
  key(Qt::Key_I);
  EXPECT_THAT(corrections().notes.missing, testing::ElementsAre(fdi_tooth(22)));

  EXPECT_EQ(steps(), 12U);
  const Labels edited = labels();
  undo_all();
  EXPECT_EQ(corrections(), Corrections());
  key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_TRUE(holds(18, 17));
  find<QTabWidget>("correction_panel").setCurrentIndex(1);
  settle();
  auto& history = find<QListWidget>("history");
  EXPECT_EQ(history.item(1)->text(), "Pre: renumbered 17 as 18");
  drag(*history.viewport(), {history.visualItemRect(history.item(12)).center()});
  EXPECT_EQ(labels(), edited);
}

TEST_P(Bench, FixesBorders) {
  start();
  const Vec3 top_mm = crown(16).centre_mm;
  const Vec3 beside_number_mm = top_mm + Vec3(0, 2.2, 0);
  const QColor before = colour_at(beside_number_mm);
  key(Qt::Key_E);
  key(Qt::Key_BracketRight);
  stroke({top_mm, top_mm + Vec3(1, 0, 0), beside_number_mm});
  EXPECT_EQ(steps(), 1U) << "One step for each stroke";
  EXPECT_LT(iou(16), 0.98);
  const QColor erased = colour_at(beside_number_mm);
  EXPECT_TRUE(before.blue() > before.red() && erased.red() > erased.blue()) << "The gum shows where the pointer was";
  key(Qt::Key_F);
  click_at(top_mm);
  EXPECT_EQ(labels(), truth());
  key(Qt::Key_L);
  stroke(ring(top_mm, 2), Qt::ShiftModifier);
  EXPECT_NEAR((1 - iou(16)) * crown(16).area_mm2, 16, 5);
  stroke(ring(top_mm, 2.5));
  EXPECT_EQ(labels(), truth());

  key(Qt::Key_B);
  stroke({top_mm, crown(15).centre_mm});
  EXPECT_EQ(iou(15), 1);
  key(Qt::Key_K);
  stroke({top_mm, crown(15).centre_mm});
  EXPECT_LT(iou(15), 0.98);
  key(Qt::Key_K);
  undo_all();

  std::vector<Vec3> gum_line_mm;
  const FaceNeighbours neighbours = face_neighbours(mesh());
  for (const Index face : crown_faces(truth(), fdi_tooth(16))) {
    const Vec3 offset_mm = mesh().centre_mm(face) - top_mm;
    if (offset_mm.dot(crown(16).arch_axes.buccal) < 0 && std::abs(offset_mm.dot(crown(16).arch_axes.mesial)) < 3 &&
        std::ranges::any_of(neighbours[face], [](Index other) { return truth()[other] == Label::gum; }))
      gum_line_mm.push_back(mesh().centre_mm(face));
  }
  std::ranges::sort(gum_line_mm, {}, [](const Vec3& point_mm) { return point_mm.y(); });
  drag(canvas(), {{300, 250}, {200, 250}}, Qt::ControlModifier);  // Brings the molar's inner side into view.
  const Vec3 spot_mm = gum_line_mm[gum_line_mm.size() / 2];
  const Vec3 spike_mm = spot_mm - 1.2 * crown(16).arch_axes.buccal - Vec3(0, 0, 1);
  stroke({spot_mm, spike_mm});
  const double with_spike = iou(16);
  key(Qt::Key_S);
  stroke({gum_line_mm.front(), spot_mm, gum_line_mm.back()});
  EXPECT_LT(1 - iou(16), (1 - with_spike) / 2);
  key(Qt::Key_Z, Qt::ControlModifier);
  key(Qt::Key_O);
  for (int step = 0; step < 4; ++step) key(Qt::Key_BracketRight);
  stroke({spot_mm, spike_mm});
  EXPECT_GT(iou(16), with_spike);

  key(Qt::Key_F5);
  const double rugae_mm2 = area_mm2(Label::rugae);
  choose("layer", std::to_underlying(Layer::rugae));
  key(Qt::Key_B);
  click_at(in_jaw(0, -35));
  const double disc_mm2 = std::numbers::pi * square(1.25 * std::pow(1.25, 4));
  EXPECT_NEAR(area_mm2(Label::rugae) - rugae_mm2, disc_mm2, 0.15 * disc_mm2);
  const QColor plain = colour_at(spot_mm);
  key(Qt::Key_G);
  EXPECT_NE(colour_at(spot_mm), plain);
}

TEST_P(Bench, ShowsStaleNumbersAsStaleAndExportsNone) {
  start();
  const auto cell = [this] { return *find<QTableWidget>("live_movement_table").item(1, 1); };
  EXPECT_FALSE(cell().font().strikeOut());
  click_number(16);
  key(Qt::Key_Delete);
  EXPECT_TRUE(cell().font().strikeOut());
  EXPECT_THAT(text_of("live_table_footer").toStdString(), HasSubstr("Out of date"));
  for (const char* action : {"report", "export_csv", "export_json"}) EXPECT_FALSE(find<QAction>(action).isEnabled());
  model->save(to_path(path("stale.palatrace")));
  EXPECT_FALSE(open_case(to_path(path("stale.palatrace"))).contents.comparison);
  rest();
  EXPECT_THAT(cell().text().toStdString(), testing::AnyOf(HasSubstr("Only after"), HasSubstr("Not matched")));
  EXPECT_EQ(text_of("freshness"), "Numbers up to date");

  key(Qt::Key_Space);
  key(Qt::Key_Delete);
  key(Qt::Key_E, Qt::ControlModifier);
  settle();
  ASSERT_TRUE(shows("review_page"));
  EXPECT_FALSE(model->comparison().teeth.contains(fdi_tooth(16)));
  write_file(to_path(path("report.pdf")), pdf_report(model->patient_case()));
  EXPECT_THAT(pdf_text("report.pdf"),
              testing::AllOf(HasSubstr("Pre: deleted the crown of 16. Post: deleted the crown of 16."),
                             Not(HasSubstr("No manual edits"))));
}

TEST_P(Bench, GuidesTheFit) {
  start();
  press("paint_mask");
  key(Qt::Key_F);
  key(Qt::Key_Space);
  click_at(analysed_case().comparison->post_arch.crowns.at(fdi_tooth(26)).centre_mm);
  rest();
  EXPECT_EQ(model->comparison().teeth.at(fdi_tooth(26)).status, ToothStatus::not_matched);
  key(Qt::Key_Z, Qt::ControlModifier);

  press("paint_reference");
  click_at(in_jaw(0, -22));
  rest();
  EXPECT_FALSE(model->numbers());
  EXPECT_THAT(text_of("live_verdict_details").toStdString(), HasSubstr("palate"));
  key(Qt::Key_L);
  stroke(ring(in_jaw(0, -22), 12));
  rest();
  EXPECT_THAT(text_of("live_verdict_details").toStdString(), HasSubstr("painted region"));
  for (const Index face : model->comparison().superimposition.region_faces)
    ASSERT_TRUE(corrections().marks.has(face, Mark::reference));
  press("paint_reference");

  const Pose post_from_pre = analysed_case().comparison->superimposition.pre_from_post.inverse();
  const auto click_on_both = [&](const std::vector<Vec3>& points_mm) {
    for (const Vec3& point_mm : points_mm) click_at(point_mm);
    for (const Vec3& point_mm : points_mm) click_at(post_from_pre * point_mm, "second_canvas");
  };
  press("start_superimposition");
  click_on_both({in_jaw(0, -10, -6), in_jaw(-8, -25, -10), in_jaw(8, -25, -10)});
  press("start_crown_fit");
  const Vec3 top_mm = crown(16).centre_mm + Vec3(0, 0, 2);
  click_on_both({top_mm + Vec3(2.5, 0, 0), top_mm + Vec3(-2, 2.5, 0), top_mm + Vec3(-2, -2.5, 0)});
  key(Qt::Key_Space);
  click_number(27);
  key(Qt::Key_Plus);
  press("pair");
  click_on_both({crown(27).centre_mm});
  rest();
  EXPECT_EQ(model->patient_case().hand_matches.size(), 3U);
  for (const int fdi : {16, 27})
    EXPECT_LT(model->comparison().teeth.at(fdi_tooth(fdi)).motion.value().residual_mm, 0.05);
  press("clear_matches");
  EXPECT_TRUE(model->patient_case().hand_matches.empty());
}

TEST_P(Bench, SetsFramesAndTrims) {
  start();
  click_number(26);
  key(Qt::Key_D);
  const auto handle_mm = [this](CrownHandles::Handle handle) { return canvas().handles().value().place_mm(handle); };
  const Vec3 centre_mm = crown(26).centre_mm;
  const Vec3 end_mm = handle_mm(CrownHandles::Handle::mesial_axis);
  stroke({end_mm, centre_mm + Eigen::AngleAxisd(radians(20), Vec3::UnitZ()) * (end_mm - centre_mm)});
  const Vec3 tip_mm = handle_mm(CrownHandles::Handle::tip);
  stroke({tip_mm, tip_mm + Vec3(0, -4, 0)});
  rest();
  const Crown placed = model->comparison().pre_arch.crowns.at(fdi_tooth(26));
  EXPECT_NEAR(degrees(std::acos(placed.crown_axes.mesial.dot(crown(26).crown_axes.mesial))), 20, 2);
  EXPECT_NEAR(placed.tip_mm.y(), tip_mm.y() - 4, 0.4);
  key(Qt::Key_C);
  rest();
  EXPECT_LT((model->comparison().superimposition.pre_from_post *
                 model->comparison().post_arch.crowns.at(fdi_tooth(26)).tip_mm -
             placed.tip_mm)
                .norm(),
            0.2);

  key(Qt::Key_F5);
  key(Qt::Key_J);
  for (const Vec3& point_mm :
       {crown(16).tip_mm, crown(26).tip_mm, crown(11).tip_mm, in_jaw(0, -10), in_jaw(1, -20), in_jaw(2, -30)})
    click_at(point_mm);
  rest();
  const Vec3 forward = analysed_case().comparison->pre_arch.jaw_from_scan.linear() *
                       model->comparison().pre_arch.jaw_from_scan.linear().row(1).transpose();
  EXPECT_NEAR(forward.x(), -0.1, 0.03);
  press("reset_frames");
  EXPECT_EQ(corrections().notes.frames, UserFrames());

  const Vec3 vault_mm = in_jaw(0, -36);
  const QColor tissue = colour_at(vault_mm);
  press("paint_trim");
  stroke(ring(vault_mm, 5));
  press("paint_trim");
  EXPECT_EQ(colour_at(vault_mm), light_theme.canvas);
  press("paint_trim");
  stroke(ring(vault_mm, 6), Qt::ShiftModifier);
  press("paint_trim");
  EXPECT_EQ(colour_at(vault_mm), tissue);
}

TEST_P(Bench, StepsThroughTheQueueByKeyboard) {
  start(spoiled(analysed_case(), [](Draft& draft) {
    draft.segmentation.confidence = {{fdi_tooth(15), {0.6, fdi_tooth(55)}}, {fdi_tooth(22), {0.8, fdi_tooth(23)}}};
  }));
  EXPECT_EQ(text_of("queue_title"), "To check: 3");
  key(Qt::Key_N);
  key(Qt::Key_N);
  EXPECT_LT(QLineF(canvas().projection().project(crown(22).centre_mm), canvas().rect().center()).length(), 3);
  key(Qt::Key_N, Qt::ShiftModifier);
  EXPECT_EQ(find<QAbstractButton>("alternative_button").text(), "It is 55");
  key(Qt::Key_A);
  EXPECT_TRUE(holds(55, 15));
  key(Qt::Key_C);
  rest();
  EXPECT_EQ(model->comparison().teeth.at(fdi_tooth(55)).status, ToothStatus::measured);
  key(Qt::Key_N);
  key(Qt::Key_Return);
  EXPECT_THAT(text_of("queue_text").toStdString(), HasSubstr("24, left first premolar"));
  key(Qt::Key_Return);
  rest();
  EXPECT_EQ(text_of("queue_title"), "Nothing to check");
  EXPECT_TRUE(corrections(1).notes.missing.contains(fdi_tooth(24)));
}

TEST_P(Bench, LabelsOneScanFromNothingAndExportsIt) {
  write_file(to_path(path("one.ply")), analysed_case().pre().scan->source.bytes);
  expect_file_dialog("one.ply");
  expect_dialog([](QWidget& box) { box.findChild<QAbstractButton*>("from_nothing")->click(); });
  click("label_scan_button");
  settle();
  ASSERT_TRUE(shows("canvas"));
  EXPECT_TRUE(teeth_in(labels()).empty());
  key(Qt::Key_T);
  click_number(16);
  click_at(crown(16).centre_mm);
  click_at(crown(15).centre_mm);
  EXPECT_GT(std::min(iou(16), iou(15)), 0.8);
  const std::vector<Index> by_hand = crown_faces(labels(), fdi_tooth(16));
  trigger("relabel");
  settle();
  EXPECT_EQ(crown_faces(labels(), fdi_tooth(16)), by_hand);
  EXPECT_GT(iou(26), 0.85);
  expect_file_dialog("labelled.ply");
  click("export_scan_button");
  EXPECT_EQ(read_scan(to_path(path("labelled.ply"))).labels, labels());
}

/// Each repair is counted from the review and back to it.
class Repairs : public WorkbenchDriver {
 protected:
  void check_repairs(const Case& right) {
    const Arch& arch = right.comparison->pre_arch;
    const Crown& molar = arch.crowns.at(fdi_tooth(26));
    const auto check = [&](const char* name, const std::function<void(Draft&)>& spoil,
                           const std::function<void()>& repair) {
      SCOPED_TRACE(name);
      open(spoiled(right, spoil));
      ASSERT_NE(labels(), right.pre().segmentation->labels);
      action_count = 0;
      press("correct_button");
      settle();
      repair();
      press("done");
      settle();
      EXPECT_LE(action_count, 5);
      ASSERT_TRUE(shows("review_page"));
      for (const auto& [tooth, result] : right.comparison->teeth) {
        if (result.status != ToothStatus::measured) continue;
        const Vec3& centre_mm = arch.crowns.at(tooth).centre_mm;
        const ToothResult& now = model->comparison().teeth.at(tooth);
        ASSERT_EQ(now.status, ToothStatus::measured) << tooth.fdi();
        EXPECT_LT((now.motion->after_from_before * centre_mm - result.motion->after_from_before * centre_mm).norm(),
                  0.1);
        EXPECT_LT((model->comparison().pre_arch.crowns.at(tooth).centre_mm - centre_mm).norm(), 0.5);
      }
    };
    check(
        "A quadrant numbered one off", [](Draft& draft) { shift_quadrant(draft, fdi_tooth(21), Along::distal); },
        [&] {
          click_at(arch.crowns.at(fdi_tooth(21)).centre_mm);
          press("shift_mesial");
        });
    check(
        "Two teeth merged", [](Draft& draft) { merge_crowns(draft, fdi_tooth(26), fdi_tooth(25)); },
        [&] {
          press("split");
          stroke({molar.mesial_contact_mm - 5 * molar.arch_axes.buccal,
                  molar.mesial_contact_mm + 5 * molar.arch_axes.buccal});
        });
    check(
        "A missed tooth", [](Draft& draft) { delete_crown(draft, fdi_tooth(23)); },
        [&] {
          press("add_crown");
          click_at(arch.crowns.at(fdi_tooth(23)).centre_mm);
        });
  }
};

TEST_F(Repairs, TakeAtMostFiveActionsOnARealPair) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::filesystem::path folder = shared_data_folder() / "pairs/alignment-010";
  Case right = case_from_files(std::array{folder / "pre.ply", folder / "post.ply"});
  use_file_labels(right);
  compare_timepoints(right);
  check_repairs(right);
}

using WorkbenchWindow = WorkbenchDriver;

TEST_F(WorkbenchWindow, OffersEveryStrokeButTheLastAfterACrash) {
  open(analysed_case());
  press("correct_button");
  settle();
  key(Qt::Key_E);
  click_number(16);
  for (const double x_mm : {-3, -1, 1, 3}) click_at(crown(16).centre_mm + Vec3(x_mm, 0, 0));
  // What is on the disk at this moment is what a crash would leave.
  const Case kept = open_case(QDir(recovery_folder).entryInfoList({"*.palatrace"}).at(0).filesystemFilePath()).contents;
  EXPECT_GE(kept.history.done_count, 3U);

  for (const int fdi : {17, 15, 14, 13, 12, 11}) {  // Too few teeth are left to measure.
    click_number(fdi);
    key(Qt::Key_Delete);
  }
  const Labels edited = labels();
  restart();
  expect_dialog([](QWidget& box) { box.findChild<QAbstractButton*>("recover")->click(); });
  ASSERT_TRUE(window->offer_recovery());
  rest();
  EXPECT_TRUE(shows("canvas"));
  EXPECT_EQ(labels(), edited);
  while (steps() > 0) key(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(labels(), truth());
}

TEST_F(WorkbenchWindow, IsOfferedForAPaintedReferenceAndKeepsAnApprovalWhenNothingIsEdited) {
  open(analysed_case());
  model->approve("Reviewer A");
  choose("reference", 3);
  settle();
  EXPECT_TRUE(find<QAction>("paint_reference").isChecked() && find<QAction>("brush").isChecked());
  press("done");
  EXPECT_EQ(text_of("case_state"), "Approved");
}

/// With PALATRACE_PICTURES naming a folder, this also writes the manual's picture there.
TEST_F(WorkbenchWindow, DrawsEachViewOfTheManual) {
  open_demo();
  press("correct_button");
  settle();
  const QImage before = canvas().grab().toImage();
  const Arch& arch = model->comparison().pre_arch;
  press("paint_mask");
  stroke({arch.crowns.at(fdi_tooth(26)).centre_mm - Vec3(0, 2, 0),
          arch.crowns.at(fdi_tooth(26)).centre_mm + Vec3(0, 2, 0)});
  press("paint_mask");
  click_number(13);
  key(Qt::Key_B);
  rest();
  EXPECT_NE(canvas().grab().toImage(), before);
  if (const QString folder = qEnvironmentVariable("PALATRACE_PICTURES"); !folder.isEmpty()) {
    EXPECT_TRUE(window->grab().save(folder + "/workbench.png"));
  }
}

}  // namespace

}  // namespace palatrace
