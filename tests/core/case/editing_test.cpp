#include "core/case/editing.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/base/random.hpp"
#include "core/case/analysis.hpp"
#include "core/case/case_edits.hpp"
#include "core/case/case_file.hpp"
#include "core/case/deidentify.hpp"
#include "core/case/review_queue.hpp"
#include "core/editing/identity.hpp"
#include "core/editing/new_crowns.hpp"
#include "core/editing/painting.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/movement/comparison_aids.hpp"
#include "tests/support/label_iou.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

/// All that edits can change, in a form that can be compared.
auto state_of(const Case& patient_case) {
  std::vector<std::tuple<Labels, Corrections, std::map<Tooth, std::pair<double, std::optional<Tooth>>>>> scans;
  for (const Timepoint& timepoint : patient_case.timepoints) {
    scans.push_back({timepoint.segmentation->labels, *timepoint.corrections, {}});
    for (const auto& [tooth, confidence] : timepoint.segmentation->confidence)
      std::get<2>(scans.back())[tooth] = {confidence.probability, confidence.second_best};
  }
  return std::tuple(scans, patient_case.settings.reference, patient_case.hand_matches, patient_case.model_version);
}

void edit_scan(Case& patient_case, std::size_t scan, const std::function<void(Draft&)>& change,
               EditKind kind = EditKind::border) {
  Draft draft = draft_of(patient_case.timepoints[scan]);
  change(draft);
  commit_draft(patient_case, std::move(draft), {kind, scan});
}

/// As if the model had given these numbers.
void doubt_numbers(Timepoint& timepoint, double probability, const Renumbering& mistakes = {}) {
  Draft draft = draft_of(timepoint);
  renumber(draft.labels(), mistakes);
  for (const Tooth tooth : teeth_in(draft.labels()))
    draft.segmentation.confidence[tooth] = {probability, next_tooth(tooth, Along::mesial)};
  set_draft(timepoint, std::move(draft));
}

void edit_at_random(Case& patient_case, const EditSurface& surface, Random& random) {
  const auto face = [&] { return static_cast<Index>(random.index(surface.neighbours.size())); };
  const auto tooth = [&] {
    return Tooth(random.chance(0.5) ? Side::left : Side::right, 1 + static_cast<int>(random.index(7)));
  };
  const auto paint = [&] {
    const std::array<std::variant<Label, Mark>, 5> layers{label_of(tooth()), Label::rugae, Mark::masked, Mark::trimmed,
                                                          Mark::reference};
    return Paint{layers[random.index(layers.size())], random.chance(0.3), random.chance(0.5)};
  };
  const Pose frame = Pose::Identity();
  const std::vector<std::function<void(Draft&)>> tools{
      [&](Draft& draft) { paint_faces(draft, faces_under_brush(surface, face(), 6), paint()); },
      [&](Draft& draft) { fill(draft, surface, face(), paint()); },
      [&](Draft& draft) { smooth_border(draft, surface, std::array{face(), face()}, 5, paint()); },
      [&](Draft& draft) { snap_to_crease(draft, surface, std::array{face(), face()}, paint()); },
      [&](Draft& draft) { give_number(draft, tooth(), tooth()); },
      [&](Draft& draft) { shift_quadrant(draft, tooth(), random.chance(0.5) ? Along::mesial : Along::distal); },
      [&](Draft& draft) { switch_dentition(draft, tooth()); },
      [&](Draft& draft) { merge_crowns(draft, tooth(), tooth()); },
      [&](Draft& draft) { split_crown(draft, surface, frame, faces_under_brush(surface, face(), 6), Vec3::UnitZ()); },
      [&](Draft& draft) { add_crown(draft, surface, frame, face()); },
      [&](Draft& draft) { delete_crown(draft, tooth()); },
      [&](Draft& draft) { mark_supernumerary(draft, tooth()); },
      [&](Draft& draft) { mark_missing(draft, tooth()); },
      [&](Draft& draft) { confirm_tooth(draft, tooth()); },
      [&](Draft& draft) {
        draft.corrections.notes.frames.crowns[tooth()] = {Mat3(random.pose(0).linear()), random.direction()};
      },
      [&](Draft& draft) {
        draft.corrections.notes.frames.jaw = {{random.direction(), Vec3::UnitX(), Vec3::UnitY()},
                                              {Vec3::UnitZ(), Vec3::UnitX(), random.direction()}};
      }};
  const std::size_t choice = random.index(tools.size() + 5);
  const auto twice = [](Index same) { return std::array{same, same}; };
  try {
    if (choice < tools.size())
      edit_scan(patient_case, random.index(2), tools[choice],
                random.chance(0.3) ? EditKind::reference_region : EditKind::border);
    if (choice == tools.size())
      match_by_hand(patient_case, {false, {0, 1}, {twice(face()), twice(face()), twice(face())}});
    if (choice == tools.size() + 1) match_by_hand(patient_case, {true, {1, 0}, {{face(), face()}}});
    if (choice == tools.size() + 2) clear_hand_matches(patient_case);
    if (choice > tools.size() + 2) edit_scan(patient_case, 0, tools.front(), EditKind::reference_region);
  } catch (const Error&) {
    return;  // A tool that refuses must leave no trace, which the property checks too.
  }
}

RC_GTEST_PROP(Edits, UndoneRestoreTheCaseAndRedoneSurviveTheFile, (std::uint64_t seed)) {
  static const auto scan = std::make_shared<const Scan>(parse_scan("arch.ply", {labelled_ply(small_arch()), {}}));
  static const EditSurface surface(scan->surface);
  Case patient_case{.timepoints = {{scan}, {scan}}};
  use_file_labels(patient_case);
  doubt_numbers(patient_case.timepoints[1], 0.8);
  Random random(seed);
  std::vector states{state_of(patient_case)};
  for (int step = 0; step < 30; ++step) {
    if (random.chance(0.1)) undo(patient_case);
    states.resize(patient_case.history.done_count + 1);
    edit_at_random(patient_case, surface, random);
    if (patient_case.history.done_count == states.size()) states.push_back(state_of(patient_case));
    RC_ASSERT(state_of(patient_case) == states.back());
  }
  RC_ASSERT(states.size() > 3U);

  const ScratchFolder folder;
  const auto walk = [&](Case& walked, bool (*step)(Case&)) {
    while (walked.history.done_count + (step == redo ? 1 : 0) < states.size() && step(walked))
      RC_ASSERT(state_of(walked) == states[walked.history.done_count]);
  };
  walk(patient_case, undo);
  RC_ASSERT(patient_case.history.done_count == 0U);
  const CaseRevision revision = save_case(patient_case, folder / "case.palatrace");
  walk(patient_case, redo);
  save_case_except_scans(patient_case, folder / "case.palatrace", revision);
  Case reopened = open_case(folder / "case.palatrace").contents;
  RC_ASSERT(state_of(reopened) == states.back());
  RC_ASSERT(reopened.history.done().back()->title == patient_case.history.done().back()->title);
  walk(reopened, undo);
  RC_ASSERT(state_of(reopened) == states.front());
}

ClinicalComponents components_of(const Case& patient_case, int fdi) {
  const Comparison& comparison = *patient_case.comparison;
  return clinical_components(comparison.pre_arch.crowns.at(fdi_tooth(fdi)),
                             comparison.teeth.at(fdi_tooth(fdi)).motion.value().after_from_before);
}

ToothStatus status_of(const Case& patient_case, int fdi) {
  return patient_case.comparison->teeth.at(fdi_tooth(fdi)).status;
}

TEST(Edits, DropTheNumbersAndExportedLabelsGiveThemAgain) {
  Case patient_case = labelled_case();
  ComparisonMemory memory;
  compare_timepoints(patient_case, {}, &memory);
  patient_case.approval = Approval{"A"};
  const std::size_t fit_count = memory.crown_fits.size();
  const auto post_surfaces = memory.post.surfaces;
  const EditSurface surface(patient_case.pre().scan->surface);
  edit_scan(patient_case, 0, [&](Draft& draft) {
    paint_faces(draft, faces_under_brush(surface, crown_faces(draft.labels(), fdi_tooth(13)).front(), 3),
                {label_of(fdi_tooth(13)), true});
  });
  EXPECT_FALSE(patient_case.comparison || patient_case.approval);
  compare_timepoints(patient_case, {}, &memory);
  EXPECT_EQ(memory.crown_fits.size(), fit_count + 1) << "Only the edited crown is fitted again";
  EXPECT_EQ(memory.post.surfaces, post_surfaces);

  Case exported;
  for (const Timepoint& timepoint : patient_case.timepoints) {
    const std::string bytes = ply_bytes(labelled_original(*timepoint.scan, timepoint.segmentation->labels));
    exported.timepoints.push_back({std::make_shared<const Scan>(parse_scan("labelled.ply", {bytes, {}}))});
  }
  use_file_labels(exported);
  compare_timepoints(exported);
  EXPECT_EQ(exported.pre().segmentation->labels, patient_case.pre().segmentation->labels);
  for (const int fdi : {13, 16, 21}) {
    EXPECT_NEAR(components_of(exported, fdi).extrusion_mm, components_of(patient_case, fdi).extrusion_mm, 0.005);
    EXPECT_NEAR(components_of(exported, fdi).rotation_deg, components_of(patient_case, fdi).rotation_deg, 0.05);
  }
}

TEST(Edits, MasksKeepFacesOutOfTheFit) {
  Case patient_case = labelled_case();
  edit_scan(patient_case, 1,
            [](Draft& draft) { paint_faces(draft, crown_faces(draft.labels(), fdi_tooth(16)), {Mark::masked}); });
  compare_timepoints(patient_case);
  EXPECT_EQ(status_of(patient_case, 16), ToothStatus::not_matched);
  edit_scan(patient_case, 0, [&](Draft& draft) {
    paint_faces(draft, patient_case.comparison->superimposition.region_faces, {Mark::masked});
  });
  patient_case.settings.accept_doubtful = true;
  compare_timepoints(patient_case);
  for (const Index face : patient_case.comparison->superimposition.region_faces)
    ASSERT_FALSE(patient_case.pre().corrections->marks.has(face, Mark::masked));
}

TEST(Edits, ACrownThatIsMaskedWholeIsNotMeasured) {
  Case patient_case = labelled_case();
  edit_scan(patient_case, 0,
            [](Draft& draft) { paint_faces(draft, crown_faces(draft.labels(), fdi_tooth(16)), {Mark::masked}); });
  compare_timepoints(patient_case);
  EXPECT_EQ(status_of(patient_case, 16), ToothStatus::not_matched);
  EXPECT_EQ(status_of(patient_case, 15), ToothStatus::measured);
  edit_scan(patient_case, 0, [](Draft& draft) {
    for (const auto& [tooth, faces] : faces_by_tooth(draft.labels())) paint_faces(draft, faces, {Mark::masked});
  });
  compare_timepoints(patient_case);
  for (const auto& [tooth, result] : patient_case.comparison->teeth) EXPECT_FALSE(result.motion) << tooth.fdi();
}

TEST(Edits, ThreePointPairsRescueFitsThatAWrongFrameSpoils) {
  Case patient_case = labelled_case();
  patient_case.timepoints[1] = patient_case.timepoints[0];
  const Arch& arch = analysed_case().comparison->pre_arch;
  const auto at = [&](double x, double y, double z) -> Vec3 {
    return arch.jaw_from_scan.inverse() * (Eigen::AngleAxisd(radians(150), Vec3::UnitZ()) * Vec3(x, y, z));
  };
  edit_scan(patient_case, 1, [&](Draft& draft) {
    draft.corrections.notes.frames.jaw = {{at(25, -30, 3), at(-25, -30, 3), at(0, 2, 3)},
                                          {at(0, -8, -4), at(0, -18, -12), at(0, -30, -14)}};
  });
  EXPECT_THROW(compare_timepoints(patient_case), UnmeasurableError);

  HandMatch start{false, {1, 0}};
  for (const int fdi : {16, 11, 26}) {
    const Index face = crown_faces(patient_case.pre().segmentation->labels, fdi_tooth(fdi)).front();
    start.faces.push_back({face, face + 1});
  }
  match_by_hand(patient_case, start);
  compare_timepoints(patient_case);
  EXPECT_LT(patient_case.comparison->superimposition.pre_from_post.translation().norm(), 0.05);
  EXPECT_EQ(status_of(patient_case, 13), ToothStatus::measured);
  start.faces[0][0] = crown_faces(patient_case.pre().segmentation->labels, fdi_tooth(13)).front();
  EXPECT_THROW(match_by_hand(patient_case, start), Error);
}

TEST(Edits, PairingTwoDifferentCrownsNeverGivesAMeasuredTooth) {
  Case patient_case = labelled_case();
  const auto face_on = [&](std::size_t scan, int fdi) {
    return crown_faces(patient_case.timepoints[scan].segmentation->labels, fdi_tooth(fdi)).front();
  };
  match_by_hand(patient_case, {true, {0, 1}, {{face_on(0, 15), face_on(1, 16)}}});
  compare_timepoints(patient_case);
  EXPECT_THAT(status_of(patient_case, 15), testing::AnyOf(ToothStatus::doubtful, ToothStatus::not_matched));
  match_by_hand(patient_case, {true, {0, 1}, {{face_on(0, 15), face_on(1, 16)}}});
  EXPECT_EQ(patient_case.hand_matches.size(), 1U);
  compare_timepoints(patient_case);
  EXPECT_EQ(status_of(patient_case, 15), ToothStatus::measured);
}

TEST(Edits, SurviveTheModel) {
  Case patient_case = labelled_case();
  doubt_numbers(patient_case.timepoints[0], 0.95);
  Draft blank = draft_of(patient_case.pre());
  delete_crown(blank, fdi_tooth(22));
  set_draft(patient_case.timepoints[0], blank);
  edit_scan(patient_case, 0, [](Draft& draft) {
    switch_dentition(draft, fdi_tooth(13));
    delete_crown(draft, fdi_tooth(27));
  });
  const Labels edited = patient_case.pre().segmentation->labels;
  relabel(patient_case, 0, Segmenter(shipped_model_folder(), Device::cpu));
  const Labels& labels = patient_case.pre().segmentation->labels;
  EXPECT_EQ(crown_faces(labels, fdi_tooth(53)), crown_faces(edited, fdi_tooth(53)));
  EXPECT_THAT(teeth_in(labels),
              testing::AllOf(testing::Contains(fdi_tooth(22)),
                             testing::Each(testing::AllOf(testing::Ne(fdi_tooth(13)), testing::Ne(fdi_tooth(27))))));
  undo(patient_case);
  EXPECT_EQ(patient_case.pre().segmentation->labels, edited);
}

TEST(Edits, LeaveNoHistoryInADeidentifiedCopy) {
  Case patient_case = labelled_case();
  edit_scan(patient_case, 0, [](Draft& draft) { mark_supernumerary(draft, fdi_tooth(12)); });
  const ScratchFolder folder;
  save_case(deidentified(patient_case), folder / "copy.palatrace");
  const Case copy = open_case(folder / "copy.palatrace").contents;
  EXPECT_TRUE(copy.history.edits.empty() && copy.history.withheld);
  EXPECT_TRUE(state_of(copy) == state_of(patient_case));
}

TEST(ReviewQueue, HoldsUnsureAndAbsentTeethUntilTheyAreSettled) {
  Case patient_case = analysed_case();
  Draft draft = draft_of(patient_case.pre());
  draft.segmentation.confidence[fdi_tooth(15)] = {0.6, fdi_tooth(55)};
  set_draft(patient_case.timepoints[0], draft);
  const auto queue = [&] { return review_queue(patient_case, analysed_case().comparison.get()); };
  using testing::_;
  using testing::FieldsAre;
  EXPECT_THAT(queue(), testing::ElementsAre(FieldsAre(0, fdi_tooth(15), Doubt::Cause::number, fdi_tooth(55), _),
                                            FieldsAre(1, fdi_tooth(24), Doubt::Cause::absent, std::nullopt, _)));
  edit_scan(patient_case, 0, [](Draft& edited) { confirm_tooth(edited, fdi_tooth(15)); });
  edit_scan(patient_case, 1, [](Draft& edited) { mark_missing(edited, fdi_tooth(24)); });
  EXPECT_TRUE(queue().empty());
}

TEST(ThreeScans, GiveAToothOneNumberWhicheverIsPre) {
  Case patient_case = labelled_case();
  for (Timepoint& timepoint : patient_case.timepoints) doubt_numbers(timepoint, 0.6);
  Timepoint third = labelled_case().post();
  doubt_numbers(third, 0.99, {{fdi_tooth(25), fdi_tooth(24)}});
  adopt_numbers(third, patient_case.timepoints);
  patient_case.timepoints.push_back(third);
  for (const auto& [pre, post] : {std::pair(2, 0), std::pair(1, 2)}) {
    patient_case.pre_index = pre;
    patient_case.post_index = post;
    compare_timepoints(patient_case);
    EXPECT_TRUE(patient_case.comparison->teeth.at(fdi_tooth(25)).motion);
    EXPECT_EQ(patient_case.timepoints[0].segmentation->labels, labelled_case().pre().segmentation->labels);
    EXPECT_EQ(patient_case.timepoints[2].segmentation->labels, labelled_case().post().segmentation->labels);
  }
}

}  // namespace

}  // namespace palatrace
