#include <QtTest/qtestmouse.h>
#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QFileInfo>
#include <QHeaderView>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSlider>
#include <QTabWidget>
#include <QTableWidget>
#include <format>
#include <nlohmann/json.hpp>

#include "core/case/exports.hpp"
#include "core/io/files.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/simulation/generated_arch.hpp"
#include "tests/ui/window_driver.hpp"
#include "ui/panels/tooth_chart.hpp"
#include "ui/report/pdf_report.hpp"
#include "ui/viewer/viewer.hpp"

namespace palatrace {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A tooth's row as the clinical conventions word it, worked out from the JSON alone.
std::string expected_row(const std::string& number, const nlohmann::json& tooth) {
  std::string row = number + (tooth["status"] == "doubtful" ? " ?" : "");
  for (const auto& [key, letters] : {std::pair{"mesial_mm", "MD"},
                                     {"buccal_mm", "BL"},
                                     {"extrusion_mm", "EI"},
                                     {"tip_deg", "MD"},
                                     {"torque_deg", "BL"},
                                     {"rotation_deg", "MD"}}) {
    const double value = tooth[key];
    const std::string size = std::format("{:.1f}", std::abs(value));
    row += ' ' + size + (std::string_view(key).ends_with("deg") ? "°" : "");
    if (size != "0.0") row += std::format(" {}", letters[value > 0 ? 0 : 1]);
  }
  return row;
}

void press(QWidget& dialog, const char* button) { dialog.findChild<QAbstractButton*>(button)->click(); }

class Window : public WindowDriver {
 protected:
  [[nodiscard]] QTableWidget& table() const { return find<QTableWidget>("movement_table"); }
  [[nodiscard]] Viewer& viewer() const { return find<Viewer>("viewer"); }

  [[nodiscard]] std::vector<std::string> table_rows() const {
    std::vector<std::string> rows;
    for (int row = 0; row < table().rowCount(); ++row) {
      QStringList cells;
      for (int column = 0; column < table().columnCount() && table().item(row, column); ++column)
        cells << table().item(row, column)->text();
      rows.push_back(cells.join(' ').toStdString());
    }
    return rows;
  }

  /// Where a pre-treatment crown is on the screen.
  [[nodiscard]] QPoint place_of(int fdi) const {
    const Arch& arch = model->comparison().pre_arch;
    return viewer().projection().project(arch.jaw_from_scan * arch.crowns.at(fdi_tooth(fdi)).centre_mm).toPoint();
  }

  /// How many pixels of the arch's pane lean clearly to blue, and how many to orange.
  [[nodiscard]] std::pair<int, int> blue_and_orange() {
    const QImage image = arch_picture();
    std::pair<int, int> counts;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const QColor colour = image.pixelColor(x, y);
        if (colour.blue() > colour.red() + 50) ++counts.first;
        if (colour.red() > colour.blue() + 70) ++counts.second;
      }
    }
    return counts;
  }

  void choose_strangers() {
    for (const std::uint64_t seed : {1, 2}) {
      write_file(to_path(path(QString("mouth%1.ply").arg(seed))),
                 ply_bytes({.mesh = generate_arch({.seed = seed, .edge_mm = 0.45}).mesh}));
    }
    choose_scans("mouth1.ply", "mouth2.ply");
  }

  void export_pdf(const QString& name, bool deidentified = false) {
    expect_dialog([deidentified](QWidget& preview) {
      if (deidentified) press(preview, "deidentified");
      press(preview, "save_pdf");
    });
    expect_file_dialog(name);
    click("report_button");
    settle();
  }
};

TEST_F(Window, GoesFromTwoFilesToAnApprovedReport) {
  write_scans();
  choose_scans("pre.ply", "post.ply");
  click("analyse");
  EXPECT_TRUE(shows("progress"));
  settle();
  ASSERT_TRUE(shows("movement_table"));

  type("patient_name", "<b>Case & one</b>");
  type("patient_id", "ID-4711");
  type("pre_date", "2024-01-10");
  type("post_date", "2025-01-10");
  EXPECT_EQ(text_of("interval"), "12.0 months");
  find<QTabWidget>("side_panel").setCurrentIndex(2);
  type("notes", "Retainer fitted.");
  export_pdf("draft.pdf");
  EXPECT_THAT(pdf_text("draft.pdf", 1), HasSubstr("DRAFT"));

  type("approver", "Reviewer A");
  click("approve");
  EXPECT_EQ(text_of("case_state"), "Approved");
  export_pdf("report.pdf");
  expect_file_dialog("movement.json");
  trigger("export_json");
  expect_file_dialog("movement");
  trigger("export_csv");
  EXPECT_EQ(read_file(to_path(path("movement.csv"))), movement_csv(model->patient_case()));

  const std::string first_page = pdf_text("report.pdf", 1);
  const nlohmann::json teeth = nlohmann::json::parse(read_file(to_path(path("movement.json"))))["teeth"];
  int checked = 0;
  for (const auto& [number, tooth] : teeth.items()) {
    if (!tooth.contains("mesial_mm")) continue;
    ++checked;
    EXPECT_THAT(first_page, HasSubstr(expected_row(number, tooth)));
    EXPECT_THAT(table_rows(), testing::Contains(expected_row(number, tooth)));
  }
  EXPECT_GE(checked, 10);
  for (const char* text :
       {"<b>Case & one</b>", "ID-4711", "2024-01-10", "12.0 months", "Approved by Reviewer A", "FDI", "Page 1 of"}) {
    EXPECT_THAT(first_page, HasSubstr(text));
  }
  EXPECT_THAT(pdf_text("report.pdf"),
              testing::AllOf(HasSubstr("Retainer fitted."), HasSubstr("SHA-256"), Not(HasSubstr("DRAFT"))));
  EXPECT_LT(QFileInfo(path("report.pdf")).size(), 5'000'000);

  export_pdf("anonymous.pdf", true);
  const std::string anonymous = pdf_text("anonymous.pdf");
  EXPECT_THAT(anonymous, HasSubstr("12.0 months"));
  for (const char* text : {"Case & one", "4711", "2024-", "2000-", "Reviewer", "Retainer", "pre.ply"})
    EXPECT_THAT(anonymous, Not(HasSubstr(text)));

  type("notes", "Changed.");
  EXPECT_EQ(text_of("case_state"), "Draft");
}

TEST_F(Window, SavesACaseWhoseReportIsTheSameFromTheCommandLine) {
  open_demo();
  choose("reference_point", 1);
  export_pdf("window.pdf");
  model->save(to_path(path("case.palatrace")));
  write_file(to_path(path("command.pdf")),
             pdf_report(open_case(to_path(path("case.palatrace"))).contents, stored_report_options()));
  EXPECT_THAT(pdf_text("command.pdf", 1), HasSubstr("incisal edge or cusp tip"));
  EXPECT_EQ(pdf_text("command.pdf"), pdf_text("window.pdf"));
}

TEST_F(Window, SharesOneSelectionAndDrawsBothScans) {
  open_demo();
  EXPECT_TRUE(shows("synthetic_mark"));
  EXPECT_LE(window->minimumSizeHint().width(), 1366);
  EXPECT_LE(window->minimumSizeHint().height(), 700);
  EXPECT_LT(place_of(16).x(), place_of(26).x()) << "The patient's right is on the viewer's left";
  EXPECT_LT(place_of(11).y(), place_of(16).y());
  EXPECT_LT(place_of(26).x(), viewer().mapFromGlobal(table().mapToGlobal(QPoint())).x());

  const auto [blue, orange] = blue_and_orange();
  EXPECT_GT(std::min(blue, orange), 2000);
  auto& fade = find<QSlider>("slider");
  fade.setValue(fade.minimum());
  EXPECT_LT(blue_and_orange().second, orange / 10);
  fade.setValue(fade.maximum());
  EXPECT_LT(blue_and_orange().first, blue / 10);
  fade.setValue(fade.minimum());

  QTest::mouseClick(&viewer(), Qt::LeftButton, {}, place_of(26));
  ASSERT_FALSE(table().selectedItems().isEmpty());
  EXPECT_THAT(table().selectedItems().front()->text().toStdString(), testing::StartsWith("26"));
  const QTableWidgetItem* row = table().findItems("11", Qt::MatchStartsWith).front();
  QTest::mouseClick(table().viewport(), Qt::LeftButton, {}, table().visualItemRect(row).center());
  EXPECT_EQ(viewer().scene().selected, fdi_tooth(11));
  auto& chart = find<ToothChart>("tooth_chart");
  QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.place_of(Stage::post, fdi_tooth(16)).center().toPoint());
  EXPECT_EQ(viewer().scene().selected, fdi_tooth(16));
  EXPECT_THAT(text_of("table_footer").toStdString(), HasSubstr("right first molar"));

  trigger("animation");
  while (find<QAbstractButton>("play").isChecked()) settle();
  EXPECT_LT(blue_and_orange().first, blue / 10) << "The crowns end in their post-treatment colour";

  trigger("side_by_side");
  trigger("ruler");
  QTest::mouseClick(&viewer(), Qt::LeftButton, {}, place_of(16));
  QTest::mouseClick(&viewer(), Qt::LeftButton, {}, place_of(26));
  const auto& crowns = model->comparison().pre_arch.crowns;
  EXPECT_NEAR(viewer().ruler_length_mm().value(),
              (crowns.at(fdi_tooth(16)).centre_mm - crowns.at(fdi_tooth(26)).centre_mm).norm(), 0.5);
}

TEST_F(Window, FitsTheHeadingsInAWideFont) {
  open_demo();
  QHeaderView& header = *table().horizontalHeader();
  header.setFont(QFont("DejaVu Sans"));
  model->set_preferences({.report = {.numbering = Numbering::universal}});
  settle();
  ASSERT_EQ(header.count(), 7);
  const QFont painted = header.viewport()->font();
  EXPECT_EQ(painted.family(), "DejaVu Sans");
  EXPECT_GE(painted.pixelSize(), 10);
  for (int column = 0; column < header.count(); ++column) {
    const QString heading = table().horizontalHeaderItem(column)->text();
    EXPECT_LT(QFontMetrics(painted).size(0, heading).width(), header.sectionSize(column)) << heading.toStdString();
  }
}

TEST_F(Window, UpdatesEveryNumberWhenAChoiceChanges) {
  open_demo();
  const std::vector<std::string> at_first = table_rows();
  choose("reference_point", 1);
  EXPECT_NE(table_rows(), at_first);
  choose("reference_point", 0);
  choose("frame", 1);
  EXPECT_THAT(table().horizontalHeaderItem(1)->text().toStdString(), HasSubstr("Front-back"));
  choose("frame", 0);
  EXPECT_EQ(table_rows(), at_first);

  expect_dialog([](QWidget& dialog) {
    press(dialog, "tooth_11");
    QMetaObject::invokeMethod(&dialog, "accept");
  });
  choose("reference", 2);
  EXPECT_FALSE(shows("movement_table")) << "No stale number may stay in view";
  settle();
  EXPECT_THAT(text_of("warning").toStdString(), HasSubstr("Relative to tooth 11"));
  const Pose& motion = model->comparison().teeth.at(fdi_tooth(11)).motion.value().after_from_before;
  const Vec3& centre_mm = model->comparison().pre_arch.crowns.at(fdi_tooth(11)).centre_mm;
  EXPECT_LT((motion * centre_mm - centre_mm).norm(), 0.1);
  EXPECT_NE(table_rows(), at_first);

  expect_dialog([](QWidget& dialog) {
    dialog.findChild<QComboBox*>("numbering")->setCurrentIndex(static_cast<int>(Numbering::palmer));
    QMetaObject::invokeMethod(&dialog, "accept");
  });
  trigger("preferences");
  EXPECT_THAT(table_rows(), testing::Each(testing::StartsWith("U")));
  EXPECT_THAT(text_of("warning").toStdString(), HasSubstr("UR1"));
  EXPECT_EQ(load_preferences().report.numbering, Numbering::palmer);
}

TEST_F(Window, CatchesReversedDatesAndKeepsUnsavedWork) {
  open_demo();
  const std::shared_ptr<const Scan> was_post = model->patient_case().post().scan;
  type("pre_date", "2025-06-01");
  type("post_date", "2025-05-02");
  EXPECT_FALSE(find<QAction>("report").isEnabled());
  click("swap_scans");
  settle();
  EXPECT_EQ(model->patient_case().pre().scan, was_post);
  EXPECT_EQ(text_of("interval"), "30 days");
  EXPECT_TRUE(find<QAction>("report").isEnabled());

  const auto answer = [this](QMessageBox::StandardButton button) {
    expect_dialog([button](QWidget& box) { dynamic_cast<QMessageBox&>(box).button(button)->click(); });
  };
  const std::vector<std::string> saved_rows = table_rows();
  answer(QMessageBox::Cancel);
  EXPECT_FALSE(window->close());
  answer(QMessageBox::Save);
  expect_file_dialog("kept.palatrace");
  trigger("new_case");
  settle();
  click("recent_case");
  settle();
  EXPECT_EQ(table_rows(), saved_rows);
  EXPECT_EQ(text_of("interval"), "30 days");
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Window, FollowsAToothThroughThreeScans) {
  write_scans();
  open_demo();
  const std::vector<std::string> pre_to_post = table_rows();
  const double rotation_deg = movement_table(model->comparison(), {}).rows.at(3).cells.at(5).value;
  const Tooth tooth = movement_table(model->comparison(), {}).rows.at(3).tooth;
  expect_file_dialog("pre.ply");  // A complete relapse.
  trigger("scan");
  settle();
  const std::vector<CoursePoint> points = course_points(model->patient_case(), model->geometry()->course, tooth, {});
  ASSERT_EQ(points.size(), 3U);
  EXPECT_NEAR(points[1].values.at(5), rotation_deg, 0.05);
  EXPECT_THAT(points[2].values, testing::AllOf(testing::SizeIs(6), testing::Each(testing::DoubleNear(0, 0.1))));
  choose("post_scan", 1);
  settle();
  EXPECT_EQ(table_rows(), pre_to_post);
  export_pdf("course.pdf");
  EXPECT_THAT(pdf_text("course.pdf"), HasSubstr("Course over time"));
}

TEST_F(Window, GoesOnAfterARefusalWithEveryValueDoubtful) {
  choose_strangers();
  expect_dialog([](QWidget& box) { press(box, "go_on"); });
  click("analyse");
  settle();
  ASSERT_TRUE(shows("warning"));
  EXPECT_THAT(text_of("warning").toStdString(), HasSubstr("unreliable"));
  EXPECT_THAT(table_rows(), testing::Each(testing::AnyOf(HasSubstr("?"), HasSubstr("Not matched"), HasSubstr("Only"))));
  export_pdf("doubtful.pdf");
  EXPECT_THAT(pdf_text("doubtful.pdf", 1),
              testing::AllOf(HasSubstr("unreliable"), HasSubstr("No tooth could be measured")));
}

TEST_F(Window, TakesRefusedScansToTheWorkbenchWithNoNumbers) {
  choose_strangers();
  expect_dialog([](QWidget& box) { press(box, "by_hand"); });
  click("analyse");
  do {
    settle();
  } while (model->numbers_are_coming());
  ASSERT_TRUE(shows("canvas"));
  EXPECT_FALSE(shows("live_movement_table"));
  EXPECT_THAT(text_of("live_verdict_details").toStdString(), HasSubstr("rugae"));
}

TEST_F(Window, TakesTwoDroppedScansAndShowsTheirColour) {
  write_scans();
  MeshFile coloured = original_mesh_file(read_scan(to_path(path("pre.ply"))));
  coloured.appearance.vertex_colours.assign(coloured.mesh.vertices_mm.size(), {240, 120, 40});
  write_file(to_path(path("pre.ply")), ply_bytes(coloured));
  QMimeData files;
  files.setUrls({QUrl::fromLocalFile(path("post.ply")), QUrl::fromLocalFile(path("pre.ply"))});
  QDragEnterEvent enter(QPointF(10, 10), Qt::CopyAction, &files, Qt::LeftButton, {});
  QDropEvent drop(QPointF(10, 10), Qt::CopyAction, &files, Qt::LeftButton, {});
  QCoreApplication::sendEvent(&find<QWidget>("start_page"), &enter);
  QCoreApplication::sendEvent(&find<QWidget>("start_page"), &drop);
  click("analyse");
  settle();
  ASSERT_TRUE(model->has_case());
  EXPECT_EQ(model->patient_case().pre().scan->file_name, "pre.ply");

  find<QSlider>("slider").setValue(0);
  const auto [blue, orange] = blue_and_orange();
  trigger("scan_colour");
  EXPECT_GT(blue_and_orange().second, blue + orange);
}

TEST_F(Window, ExplainsADamagedFileAndCancelsAnAnalysis) {
  write_scans();
  write_file(to_path(path("cut.ply")), read_file(to_path(path("post.ply"))).substr(0, 5000));
  choose_scans("pre.ply", "cut.ply");
  expect_dialog([](QWidget& box) {
    EXPECT_THAT(box.property("text").toString().toStdString(), HasSubstr("cut.ply"));
    box.close();
  });
  click("analyse");
  settle();

  choose_scans("pre.ply", "post.ply");
  click("analyse");
  click("cancel");
  settle();
  EXPECT_TRUE(shows("start_page"));
  EXPECT_FALSE(model->has_case());
}

/// With PALATRACE_PICTURES naming a folder, this also writes the manual's pictures there.
TEST_F(Window, DrawsEachViewOfTheManual) {
  open_demo();
  const QString folder = qEnvironmentVariable("PALATRACE_PICTURES");
  std::vector<QImage> seen;
  for (const char* mode : {"overlay", "side_by_side", "distance", "reference", "section"}) {
    trigger(mode);
    const QImage view = arch_picture();
    const QImage picture = window->grab().toImage();
    EXPECT_FALSE(std::ranges::contains(seen, view)) << mode;
    seen.push_back(view);
    if (folder.isEmpty()) continue;
    if (seen.size() == 1) {
      EXPECT_TRUE(picture.save(folder + "/window.png"));
    } else {
      EXPECT_TRUE(picture.scaledToWidth(960, Qt::SmoothTransformation).save(folder + '/' + mode + ".jpg", nullptr, 85));
    }
  }
}

}  // namespace

}  // namespace palatrace
