#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <format>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/dataset/coarse_arch.hpp"
#include "core/dataset/patient_split.hpp"
#include "core/io/files.hpp"
#include "core/io/mesh_writers.hpp"
#include "tests/support/mouths.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

MeshFile labelled_on_vertices() {
  MeshFile file{test_mouth().mesh, {}, Labels(test_mouth().mesh.vertices_mm.size())};
  for (Index face = 0; face < file.mesh.faces.size(); ++face) {
    for (const Index corner : file.mesh.faces[face]) file.vertex_labels[corner] = test_mouth().labels[face];
  }
  return file;
}

std::string obj_text(const Mesh& mesh) {
  std::string text;
  for (const Vec3& vertex : mesh.vertices_mm)
    text += std::format("v {} {} {} 0.5 0.5 0.5\n", vertex.x(), vertex.y(), vertex.z());
  for (const auto& [a, b, c] : mesh.faces) text += std::format("f {} {} {}\n", a + 1, b + 1, c + 1);
  return text;
}

TEST(Dataset, ReadsTheTeeth3DsLayoutWithLabelsBesideOrApart) {
  const ScratchFolder folder;
  const MeshFile file = labelled_on_vertices();
  nlohmann::json labels{{"id_patient", "A1"}, {"jaw", "upper"}, {"labels", file.vertex_labels}};
  for (const char* name : {"upper/A1", "upper/B2", "truth/B2"}) std::filesystem::create_directories(folder / name);
  for (const char* name : {"upper/A1/A1_upper.obj", "upper/B2/B2_upper.obj", "upper/C3_upper.obj"})
    folder.write(name, obj_text(file.mesh));
  for (const char* name : {"upper/A1/A1_upper.json", "truth/B2/B2_upper.json"}) folder.write(name, labels.dump());

  const Dataset dataset = find_labelled_files(std::array{folder.path()});
  ASSERT_EQ(dataset.files.size(), 2U);
  EXPECT_EQ(dataset.unlabelled_count, 1U);
  for (const LabelledFile& entry : dataset.files) EXPECT_EQ(dataset.read(entry).labels, labels_of_faces(file));

  labels["labels"].erase(0);
  folder.write("upper/A1/A1_upper.json", labels.dump());
  EXPECT_THAT([&] { return dataset.read(dataset.files[0]); }, ThrowsMessage<ReadError>(HasSubstr("vertices")));
}

TEST(Dataset, APaletteTurnsColoursIntoLabelsAndNamesOneThatItLacks) {
  const ScratchFolder folder;
  const auto colour_of = [](Label label) {
    const int number = std::to_underlying(label);
    return Rgb{static_cast<std::uint8_t>(number / 10 * 100), static_cast<std::uint8_t>(number % 10 * 30), 7};
  };
  MeshFile file{test_mouth().mesh};
  nlohmann::json palette;
  for (const Label label : test_mouth().labels) {
    file.appearance.face_colours.push_back(colour_of(label));
    palette[std::to_string(std::to_underlying(label))] = colour_of(label);
  }
  const std::array scans{folder.write("painted.ply", ply_bytes(file))};
  const auto read = [&] {
    const Dataset dataset = find_labelled_files(scans, folder.write("palette.json", palette.dump()));
    return dataset.read(dataset.files.at(0));
  };
  palette["1"] = "#001E07";
  EXPECT_EQ(read().labels, test_mouth().labels);
  EXPECT_TRUE(coarse_arch(read()).colours.empty());
  palette.erase("16");
  EXPECT_THAT(read, ThrowsMessage<ReadError>(HasSubstr("#64b407")));
  palette["Rugae"] = "#ffffff";
  EXPECT_THAT(read, ThrowsMessage<ReadError>(HasSubstr("twice")));
}

TEST(Dataset, ScansOfOnePatientAreKnownByTheirNames) {
  for (const char* path :
       {"p07_upper.obj", "x/P07 lower.ply", "p07/pre.ply", "p07/T2/UpperJawScan.ply", "p07-2024-03-05-labelled.ply"})
    EXPECT_EQ(patient_of(path), "p07") << path;
  EXPECT_NE(patient_of("scan_001.ply"), patient_of("scan_002.ply"));
}

Dataset cohort(int patient_count) {
  Dataset dataset;
  for (int i = 0; i < 2 * patient_count; ++i) dataset.files.push_back({.patient = std::to_string(i / 2)});
  return dataset;
}

TEST(PatientSplit, KeepsItsSharesAndItsPatientsWhenScansAreAdded) {
  const ScratchFolder folder;
  const PatientSplit first = split_by_patient(cohort(100), {});
  EXPECT_EQ(in_parts(cohort(100), first, {Part::training}).files.size(), 160U);
  EXPECT_EQ(in_parts(cohort(100), first, {Part::test}).files.size(), 20U);
  write_split(folder.path(), first);
  const PatientSplit second = split_by_patient(cohort(150), {}, read_split(folder.path()));
  EXPECT_TRUE(std::ranges::includes(second, first));
  EXPECT_EQ(second.size(), 150U);
}

RC_GTEST_PROP(PatientSplit, EachPatientIsTestedInExactlyOneFold, ()) {
  const int fold_count = *rc::gen::inRange(2, 8);
  const Dataset dataset = cohort(*rc::gen::inRange(1, 40));
  std::map<std::string, int> scans_tested;
  for (int fold = 1; fold <= fold_count; ++fold) {
    const PatientSplit split = split_by_patient(dataset, {.fold = fold, .fold_count = fold_count});
    for (const LabelledFile& file : in_parts(dataset, split, {Part::test}).files) ++scans_tested[file.patient];
  }
  for (const LabelledFile& file : dataset.files) RC_ASSERT(scans_tested[file.patient] == 2);
}

}  // namespace

}  // namespace palatrace
