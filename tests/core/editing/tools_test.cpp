#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/editing/carrying.hpp"
#include "core/editing/identity.hpp"
#include "core/editing/new_crowns.hpp"
#include "core/editing/painting.hpp"
#include "core/simulation/treatment.hpp"
#include "tests/support/label_iou.hpp"
#include "tests/support/mouths.hpp"

namespace palatrace {
namespace {

class Tools : public testing::Test {
 protected:
  [[nodiscard]] const Crown& crown(int fdi) const { return arch.crowns.at(fdi_tooth(fdi)); }
  [[nodiscard]] Index face_near(const Vec3& point_mm) const {
    const auto nearest = std::ranges::min_element(surface.centres_mm, {},
                                                  [&](const Vec3& centre_mm) { return (centre_mm - point_mm).norm(); });
    return static_cast<Index>(nearest - surface.centres_mm.begin());
  }
  [[nodiscard]] double iou(int fdi) const {
    return label_ious(mouth.mesh, mouth.labels, draft.labels()).at(label_of(fdi_tooth(fdi)));
  }
  /// The faces of a crown that touch the gum, within `reach_mm` of its most buccal one.
  [[nodiscard]] std::vector<Index> buccal_gum_line(int fdi, double reach_mm) const {
    std::vector<Index> line = crown_faces(mouth.labels, fdi_tooth(fdi));
    std::erase_if(line, [&](Index face) {
      return std::ranges::none_of(surface.neighbours[face],
                                  [&](Index other) { return mouth.labels[other] == Label::gum; });
    });
    std::ranges::sort(line, std::greater{},
                      [&](Index face) { return surface.centres_mm[face].dot(crown(fdi).arch_axes.buccal); });
    const Vec3 spot_mm = surface.centres_mm[line.front()];
    std::erase_if(line, [&](Index face) { return (surface.centres_mm[face] - spot_mm).norm() > reach_mm; });
    return line;
  }

  const LabelledMesh& mouth = test_mouth();
  EditSurface surface{mouth.mesh};
  Arch arch = describe_arch(mouth.mesh, mouth.labels);
  Draft draft{{mouth.labels}};
};

TEST_F(Tools, BrushIsADiscInMillimetresOnSmoothGround) {
  const Index vault = face_near(arch.jaw_from_scan.inverse() * Vec3(0, -32, -14));
  for (const double radius_mm : {2, 4}) {
    const double disc_mm2 = std::numbers::pi * square(radius_mm);
    EXPECT_NEAR(area_of_mm2(mouth.mesh, faces_under_brush(surface, vault, radius_mm)), disc_mm2, 0.12 * disc_mm2);
  }
}

TEST_F(Tools, BrushNeverPaintsThroughAnIncisor) {
  const ToothAxes& axes = crown(11).crown_axes;
  const Index labial = face_near(crown(11).tip_mm - 4 * axes.occlusal + 3 * axes.buccal);
  const auto faces_away = [&](Index face) { return surface.normals[face].dot(surface.normals[labial]) < -0.5; };
  int within_ball = 0;
  for (const Index face : crown_faces(mouth.labels, fdi_tooth(11)))
    within_ball += faces_away(face) && (surface.centres_mm[face] - surface.centres_mm[labial]).norm() < 3.8;
  ASSERT_GT(within_ball, 0);
  EXPECT_EQ(std::ranges::count_if(faces_under_brush(surface, labial, 3.8), faces_away), 0);
}

TEST_F(Tools, LockSparesTheNeighbours) {
  const std::vector<Index> faces = faces_under_brush(surface, face_near(crown(16).mesial_contact_mm), 4);
  paint_faces(draft, faces, {label_of(fdi_tooth(16))});
  EXPECT_EQ(iou(15), 1);
  paint_faces(draft, faces, {.layer = label_of(fdi_tooth(16)), .locks_neighbours = false});
  EXPECT_LT(iou(15), 0.98);
  paint_faces(draft, faces, {Mark::trimmed});
  EXPECT_TRUE(draft.corrections.marks.bits.empty()) << "Crowns cannot be trimmed";
}

TEST_F(Tools, FillClosesAHoleButNeverFloodsTheGum) {
  const Index top = face_near(crown(16).tip_mm);
  paint_faces(draft, faces_under_brush(surface, top, 2), {label_of(fdi_tooth(16)), true});
  fill(draft, surface, top, {label_of(fdi_tooth(16))});
  EXPECT_EQ(draft.labels(), mouth.labels);
  EXPECT_THROW(fill(draft, surface, face_near(Vec3(0, -35, -14)), {label_of(fdi_tooth(16))}), Error);
}

TEST_F(Tools, SnapReturnsABorderToItsCrease) {
  for (const bool removes : {false, true}) {
    draft = {{mouth.labels}};
    std::vector<Index> stroke = buccal_gum_line(14, 3);
    paint_faces(draft, faces_under_brush(surface, stroke.front(), 2.5), {label_of(fdi_tooth(14)), removes});
    const double spoiled = iou(14);
    for (Index& face : stroke) face = face_near(surface.centres_mm[face] + Vec3(0, 0, 0.7));
    snap_to_crease(draft, surface, stroke, {label_of(fdi_tooth(14))});
    EXPECT_LT(1 - iou(14), (1 - spoiled) / 2) << removes;
  }
}

TEST_F(Tools, SmoothRemovesASpike) {
  const Index root = buccal_gum_line(16, 1).front();
  for (const double down_mm : {0.3, 0.6, 0.9, 1.2, 1.5})
    paint_faces(draft, faces_under_brush(surface, face_near(surface.centres_mm[root] - Vec3(0, 0, down_mm)), 0.4),
                {label_of(fdi_tooth(16))});
  const Index point = face_near(surface.centres_mm[root] - Vec3(0, 0, 1.5));
  ASSERT_EQ(draft.labels()[point], label_of(fdi_tooth(16)));
  smooth_border(draft, surface, std::array{root}, 2.5, {label_of(fdi_tooth(16))});
  EXPECT_EQ(draft.labels()[point], Label::gum);
  EXPECT_GT(iou(16), 0.97);
}

TEST_F(Tools, OneClickFindsEachCrownAndItsNumber) {
  for (const auto& [tooth, shape] : arch.crowns) {
    draft = {{mouth.labels}};
    delete_crown(draft, tooth);
    EXPECT_EQ(add_crown(draft, surface, arch.jaw_from_scan, face_near(shape.tip_mm)), tooth);
    EXPECT_GT(iou(tooth.fdi()), 0.85) << tooth.fdi();
  }
}

TEST_F(Tools, ASupernumeraryCrownCanBeNumberedAgain) {
  mark_supernumerary(draft, fdi_tooth(12));
  add_crown(draft, surface, arch.jaw_from_scan, face_near(crown(12).tip_mm));
  EXPECT_GT(iou(12), 0.99);
}

TEST_F(Tools, SplitPartsTwoTeethAndMakesRoomForTheNumber) {
  merge_crowns(draft, fdi_tooth(24), fdi_tooth(25));
  shift_quadrant(draft, fdi_tooth(26), Along::mesial);
  const Vec3 contact_mm = crown(24).distal_contact_mm;
  const Vec3 across_mm = 4 * crown(24).arch_axes.buccal;
  const std::array stroke{face_near(contact_mm - across_mm), face_near(crown(24).tip_mm),
                          face_near(contact_mm + across_mm)};
  EXPECT_THAT(split_crown(draft, surface, arch.jaw_from_scan, stroke, Vec3::UnitZ()),
              testing::ElementsAre(fdi_tooth(24), fdi_tooth(25)));
  for (const int fdi : {24, 25, 26, 27}) EXPECT_GT(iou(fdi), 0.95) << fdi;
}

TEST_F(Tools, NumbersAreNeverGivenTwiceAndTakeTheirNotesAlong) {
  EXPECT_THROW(shift_quadrant(draft, fdi_tooth(14), Along::mesial), Error);
  EXPECT_THROW(switch_dentition(draft, fdi_tooth(16)), Error);
  draft.corrections.notes.frames.crowns[fdi_tooth(14)].tip_mm = Vec3(1, 2, 3);
  draft.segmentation.confidence[fdi_tooth(15)] = {0.5};
  shift_quadrant(draft, fdi_tooth(14), Along::distal);
  EXPECT_EQ(crown_faces(draft.labels(), fdi_tooth(18)), crown_faces(mouth.labels, fdi_tooth(17)));
  EXPECT_EQ(draft.corrections.notes.frames.crowns.at(fdi_tooth(15)).tip_mm, Vec3(1, 2, 3));
  EXPECT_TRUE(draft.segmentation.confidence.empty());
  EXPECT_THROW(shift_quadrant(draft, fdi_tooth(15), Along::distal), Error);
  EXPECT_EQ(switch_dentition(draft, fdi_tooth(15)), fdi_tooth(55));
}

TEST_F(Tools, CarryFindsAMovedCrownWhateverItsLabel) {
  const TreatedArch after = simulate_treatment(
      mouth, {.movements = {{fdi_tooth(13), motion_about(crown(13).centre_mm, Vec3(0, 0, 0.2), Vec3(0, 0, 1))}}});
  Draft other{{after.scan.labels}};
  delete_crown(other, fdi_tooth(13));
  shift_quadrant(other, fdi_tooth(26), Along::distal);
  draft.corrections.notes.frames.crowns[fdi_tooth(13)].tip_mm = crown(13).tip_mm;
  const std::array teeth{fdi_tooth(13), fdi_tooth(26), fdi_tooth(27)};
  EXPECT_EQ(carry_crowns(mouth.mesh, draft, teeth, after.scan.mesh, other).size(), 3U);
  const LabelIous ious = label_ious(after.scan.mesh, after.scan.labels, other.labels());
  for (const Tooth tooth : teeth) EXPECT_GT(ious.at(label_of(tooth)), 0.93) << tooth.fdi();
  const Vec3 tip_mm = describe_arch(after.scan.mesh, after.scan.labels).crowns.at(fdi_tooth(13)).tip_mm;
  EXPECT_LT((other.corrections.notes.frames.crowns.at(fdi_tooth(13)).tip_mm.value() - tip_mm).norm(), 0.4);
}

TEST_F(Tools, AnUnlabelledScanIsTurnedToItsBitingSide) {
  const Pose scan_from_mouth = Random(4).pose(50);
  const Mesh turned = transformed(mouth.mesh, scan_from_mouth);
  const Pose guess = working_frame(EditSurface(turned), Labels(mouth.labels.size()), {});
  EXPECT_LT(degrees(rotation_vector((guess * scan_from_mouth * arch.jaw_from_scan.inverse()).linear()).norm()), 20);
}

TEST_F(Tools, SixLandmarksSetTheJawsFrame) {
  const Pose wanted = Eigen::AngleAxisd(radians(7), Vec3(1, 0, 1).normalized()) * arch.jaw_from_scan;
  const auto at = [&](double x, double y, double z) -> Vec3 { return wanted.inverse() * Vec3(x, y, z); };
  JawLandmarks landmarks{{at(25, -30, 3), at(-25, -31, 3), at(1, 2, 3)},
                         {at(0, -8, -4), at(0, -18, -12), at(0, -30, -14)}};
  const Pose found = describe_arch(mouth.mesh, mouth.labels, {landmarks}).jaw_from_scan;
  EXPECT_TRUE(found.linear().isApprox(wanted.linear(), 1e-9));
  EXPECT_NEAR((found * landmarks.raphe_mm[1]).x(), 0, 1e-9);
  landmarks.raphe_mm.fill(at(0, -18, -12));
  EXPECT_THROW(frame_from_landmarks(landmarks), Error);
}

}  // namespace

}  // namespace palatrace
