#include <gmock/gmock.h>

#include <QCoreApplication>
#include <latch>

#include "ui/model/job_runner.hpp"
#include "ui/presentation/findings.hpp"
#include "ui/presentation/scene.hpp"
#include "ui/qt_application.hpp"

namespace palatrace {
namespace {

using testing::HasSubstr;

/// Adds a right-side tooth that moved by the given components.
void add_tooth(Comparison& comparison, int fdi, ToothStatus status, const ClinicalComponents& components) {
  const ToothAxes axes{Vec3::UnitY(), -Vec3::UnitX(), Vec3::UnitZ()};
  const Crown crown{{-20, -20, 0}, 100, axes, axes, {-20, -20, 3}, {-20, -15, 0}, {-20, -25, 0}};
  comparison.pre_arch.crowns.emplace(fdi_tooth(fdi), crown);
  comparison.teeth[fdi_tooth(fdi)] = {status, {}, ToothMotion{motion_from_components(crown, components), 0.15, 0.6}};
}

/// A square of 1 mm cells in the plane z = 0, facing up.
Mesh grid(Index cells) {
  Mesh mesh;
  for (Index y = 0; y <= cells; ++y) {
    for (Index x = 0; x <= cells; ++x) {
      const Index corner = y * (cells + 1) + x;
      mesh.vertices_mm.emplace_back(x, y, 0);
      if (x == cells || y == cells) continue;
      mesh.faces.push_back({corner, corner + 1, corner + cells + 2});
      mesh.faces.push_back({corner, corner + cells + 2, corner + cells + 1});
    }
  }
  return mesh;
}

TEST(MovementTable, GivesLettersEmphasisAndNeverAZeroForAMissingTooth) {
  Comparison comparison;
  add_tooth(comparison, 16, ToothStatus::measured, {-0.72, 0.3, 0.1, 5.7, -0.02, -1});
  comparison.teeth[fdi_tooth(14)].status = ToothStatus::only_pre;
  const MovementTable table = movement_table(comparison, {});
  std::vector<std::pair<std::string, Emphasis>> cells;
  for (const TableCell& cell : table.rows.at(0).cells) cells.emplace_back(cell.text.toStdString(), cell.emphasis);
  using enum Emphasis;
  using testing::Pair;
  EXPECT_THAT(cells,
              testing::ElementsAre(Pair("0.7 D", relevant), Pair("0.3 B", plain), Pair("0.1 E", within_uncertainty),
                                   Pair("5.7° M", relevant), Pair("0.0°", within_uncertainty), Pair("1.0° D", plain)));
  EXPECT_TRUE(table.rows.at(1).cells.empty());
  EXPECT_THAT(table.rows.at(1).status_text.toStdString(), HasSubstr("extracted"));
}

TEST(Findings, AreMadeFromMeasuredTeethOnly) {
  Comparison comparison;
  add_tooth(comparison, 16, ToothStatus::measured, {.mesial_mm = 1.8, .torque_deg = -4});
  add_tooth(comparison, 15, ToothStatus::measured, {.buccal_mm = 0.2});
  add_tooth(comparison, 13, ToothStatus::doubtful, {.mesial_mm = 9, .rotation_deg = 81});
  const std::string text = main_findings(comparison, {}, {}).join(' ').toStdString();
  for (const char* part : {"1 of 2 measured", "tooth 16, 1.8 mm mesially", "4.0° of lingual crown torque",
                           "16 moved 1.8 mm forward", "to be checked: 13"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  EXPECT_THAT(text, testing::Not(HasSubstr("81")));
}

TEST(Findings, NameANumberThatNeitherScanIsSureOf) {
  Comparison comparison;
  for (const int fdi : {14, 15}) add_tooth(comparison, fdi, ToothStatus::measured, {});
  const auto scan_with = [](double probability_of_14) {
    return Timepoint{.segmentation = std::make_shared<const Segmentation>(
                         Segmentation{{}, {{fdi_tooth(14), {probability_of_14}}, {fdi_tooth(15), {0.6}}}})};
  };
  Case patient_case;
  patient_case.timepoints = {scan_with(0.99), scan_with(0.6)};
  patient_case.comparison = std::make_shared<const Comparison>(comparison);
  EXPECT_THAT(numbering_doubts(patient_case, Numbering::fdi).join(' ').toStdString(), testing::EndsWith(": 15."));
}

TEST(StandardViews, NeverMirrorTheScan) {
  for (const StandardView view :
       {StandardView::occlusal, StandardView::front, StandardView::right, StandardView::left}) {
    EXPECT_DOUBLE_EQ(view_from_jaw(view).determinant(), 1);
  }
  const Vec3 patients_right = -Vec3::UnitX();
  EXPECT_LT((view_from_jaw(StandardView::front) * patients_right).x(), 0);
  EXPECT_GT((view_from_jaw(StandardView::right) * patients_right).z(), 0);
}

TEST(DisplaySurface, CutsBordersWithoutChangingTheShape) {
  const Mesh mesh = grid(30);
  Labels labels;
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    labels.push_back((mesh.centre_mm(face) - Vec3(15, 15, 0)).norm() < 9 ? Label::rugae : Label::gum);
  }
  const DisplaySurface surface = with_clean_borders(mesh, labels);
  EXPECT_NEAR(total_area_mm2(surface.mesh), 900, 1e-9);
  ASSERT_GT(surface.mesh.vertices_mm.size(), mesh.vertices_mm.size());
  for (const Vec3& cut_mm : std::span(surface.mesh.vertices_mm).subspan(mesh.vertices_mm.size())) {
    EXPECT_NEAR((cut_mm - Vec3(15, 15, 0)).norm(), 9, 0.25);
  }
}

TEST(DistanceMap, IsSignedAndBlankPastTheEdge) {
  EXPECT_THAT(signed_distances_mm({{3.2, 4.1, 0.7}, {5, 5, -1.5}, {14, 5, 0.1}}, grid(10)),
              testing::ElementsAre(testing::DoubleNear(0.7, 1e-9), testing::DoubleNear(-1.5, 1e-6), testing::IsNan()));
}

TEST(JobRunner, StopsACancelledJobAndDropsItsResult) {
  const QtApplication<QCoreApplication> application;
  std::latch stopped(1);
  std::vector<int> completed;
  JobRunner jobs;
  jobs.start("first", [&](const Progress& progress) -> JobRunner::Completion {
    while (!progress.stop.stop_requested()) std::this_thread::yield();
    stopped.count_down();
    return [&] { completed.push_back(1); };
  });
  jobs.cancel();
  EXPECT_FALSE(jobs.busy());
  stopped.wait();
  jobs.start("second", [&](const Progress&) -> JobRunner::Completion { return [&] { completed.push_back(2); }; });
  while (jobs.busy()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  EXPECT_THAT(completed, testing::ElementsAre(2));
}

}  // namespace

}  // namespace palatrace
