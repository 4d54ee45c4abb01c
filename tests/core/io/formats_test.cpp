#include <assimp/postprocess.h>
#include <gmock/gmock.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <format>

#include "core/io/files.hpp"
#include "core/io/foreign_labels.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/io/ply_reader.hpp"
#include "core/io/vtk_files.hpp"
#include "core/io/vtp_counts.hpp"
#include "core/mesh/welding.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Scan& clean_scan() {
  static const Scan scan = parse_scan("clean.ply", {labelled_ply(small_arch()), {}});
  return scan;
}

/// The same triangles in the same order, wound the same way.
void expect_clean_surface(const Scan& scan) {
  SCOPED_TRACE(scan.file_name);
  const Mesh& clean = clean_scan().surface;
  ASSERT_EQ(scan.surface.faces.size(), clean.faces.size());
  EXPECT_EQ(scan.surface.vertices_mm.size(), clean.vertices_mm.size());
  for (std::size_t face = 0; face < clean.faces.size(); ++face) {
    ASSERT_LT((scan.surface.centre_mm(face) - clean.centre_mm(face)).norm(), 1e-3) << face;
    ASSERT_LT((scan.surface.area_vector_mm2(face) - clean.area_vector_mm2(face)).norm(), 1e-3) << face;
  }
}

std::string legacy_vtk(const std::string& attributes = "") {
  const Mesh& mesh = small_arch().mesh;
  std::string text = std::format("# vtk DataFile Version 3.0\nscan\nASCII\nDATASET POLYDATA\nPOINTS {} double\n",
                                 mesh.vertices_mm.size());
  for (const Vec3& vertex : mesh.vertices_mm) text += std::format("{} {} {}\n", vertex.x(), vertex.y(), vertex.z());
  text += std::format("POLYGONS {} {}\n", mesh.faces.size(), 4 * mesh.faces.size());
  for (const auto& [a, b, c] : mesh.faces) text += std::format("3 {} {} {}\n", a, b, c);
  return text + attributes;
}

std::filesystem::path converted(const ScratchFolder& folder, const char* format, const char* name) {
  const std::string stl = stl_bytes(small_arch().mesh, "");
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(stl.data(), stl.size(),
                                                     aiProcess_DropNormals | aiProcess_JoinIdenticalVertices, "stl");
  EXPECT_EQ(Assimp::Exporter().Export(scene, format, (folder / name).string()), aiReturn_SUCCESS) << format;
  return folder / name;
}

TEST(Formats, EachGivesTheCleanSurfaceAndIsRefusedWhenCut) {
  const ScratchFolder folder;
  for (const auto& path :
       {converted(folder, "stl", "text.STL"), converted(folder, "gltf2", "a.gltf"), converted(folder, "glb2", "b.glb"),
        converted(folder, "3mf", "a.3mf"), converted(folder, "obj", "a.obj"),
        folder.write("binary.stl", stl_bytes(small_arch().mesh, "solid by its title only")),
        folder.write("padded.stl", stl_bytes(small_arch().mesh, "") + "\r\n"),
        folder.write("a.vtp", vtp_bytes({.mesh = small_arch().mesh})), folder.write("a.vtk", legacy_vtk())}) {
    expect_clean_surface(read_scan(path));
    const std::uintmax_t size = std::filesystem::file_size(path);
    for (const int percent : {97, 75, 30, 1}) {
      std::filesystem::resize_file(path, size * percent / 100);
      EXPECT_THROW(read_scan(path), ReadError) << path << " cut to " << percent << '%';
    }
  }
}

TEST(Formats, VtkWithWrongCountsIsRefused) {
  const std::string start =
      "# vtk DataFile Version 3.0\nscan\nASCII\nDATASET POLYDATA\nPOINTS 3 float\n0 0 0 40 0 0 0 40 0\n";
  EXPECT_EQ(parse_legacy_vtk(start + "POLYGONS 1 4\n3 0 1 2\n").mesh.faces.size(), 1U);
  for (const char* faces :
       {"POLYGONS 1 400000000\n3 0 1 2\n", "POLYGONS 1 4\n25000000 0 1 2\n", "POLYGONS 1 4\n3 0 1 7\n"}) {
    EXPECT_THROW(parse_scan("a.vtk", {start + faces, {}}), ReadError) << faces;
  }
  std::string vtp = vtp_bytes({.mesh = small_arch().mesh});
  vtp.insert(vtp.find("NumberOfPoints=\"") + 16, "99999");
  EXPECT_THAT(message_of<ReadError>([&] { parse_vtp(vtp); }), HasSubstr("a count does not fit"));
}

TEST(Formats, ReadsVtkInEachWayThatVtkWritesItAndSurvivesACutAnywhere) {
  for (const auto& seed : std::filesystem::directory_iterator(PALATRACE_TEST_FOLDER "/fuzz/seeds")) {
    const std::string bytes = read_file(seed.path());
    if (!bytes.starts_with("vt")) continue;
    SCOPED_TRACE(seed.path());
    const auto parse = bytes.starts_with("vtp") ? parse_vtp : parse_legacy_vtk;
    const MeshFile file = parse(bytes.substr(4));
    EXPECT_THAT(file.mesh.faces, ElementsAre(Face{0, 1, 2}, Face{0, 2, 3}, Face{0, 1, 4}, Face{2, 1, 4}));
    EXPECT_EQ(file.mesh.vertices_mm.at(4), Vec3(9, 9, 30));
    EXPECT_THAT(file.face_labels, ElementsAre(Label{17}, Label{17}, Label{21}, Label{28}));
    for (std::size_t size = 0; size + 4 < bytes.size(); ++size) {
      try {
        EXPECT_EQ(parse(bytes.substr(4, size)).mesh.faces, file.mesh.faces) << size;
      } catch (const ReadError&) {
        continue;  // Unless only what follows the surface is lost.
      }
    }
  }
}

TEST(Formats, VtpWhoseArraysCannotHoldItsCountsIsRefusedBeforeVtkReadsIt) {
  const std::string vtp = vtp_bytes({.mesh = small_arch().mesh, .face_labels = small_arch().labels});
  EXPECT_NO_THROW(check_vtp_counts(vtp));
  for (const std::string_view count :
       {"NumberOfPoints=\"", "NumberOfPolys=\"", "NumberOfVerts=\"", "NumberOfComponents=\""}) {
    std::string wrong = vtp;
    EXPECT_THROW(check_vtp_counts(wrong.insert(wrong.find(count) + count.size(), "5")), ReadError) << count;
  }
  std::string text = read_file(PALATRACE_TEST_FOLDER "/fuzz/seeds/vtp-text").substr(4);
  EXPECT_THROW(check_vtp_counts(text.replace(text.find("4 7 10"), 6, "4 7 100000000")), ReadError);
  // The first array's number of blocks, their size, and the first one's compressed size.
  for (const std::size_t letter : {4, 9, 20}) {
    std::string wrong = vtp;
    wrong[wrong.find('_', wrong.find("<AppendedData")) + 1 + letter] = '/';
    EXPECT_THROW(check_vtp_counts(wrong), ReadError) << letter;
  }
}

TEST(Formats, AreRefusedPastTheLimitBeforeTheyAreParsed) {
  const auto repeated = [](std::string_view text) {
    std::string bytes(text);
    while (bytes.size() <= max_face_count * text.size()) bytes += bytes;
    return bytes;
  };
  const auto refusal = [](const std::string& name, std::string bytes) {
    return message_of<ReadError>([&] { parse_scan(name, {std::move(bytes), {}}); });
  };
  // None of these would parse.
  EXPECT_THAT(refusal("a.obj", repeated("f\n")), HasSubstr("limit of 10 million faces"));
  EXPECT_THAT(refusal("a.stl", repeated("looploop") + "endsolid"), HasSubstr("limit of 10 million faces"));
  EXPECT_THAT(
      refusal("a.gltf",
              R"({"accessors": [{"count": 18000000}], "meshes": [{"primitives": [{"indices": 0}, {"indices": 0}]}]})"),
      HasSubstr("limit of 10 million faces"));
  const ScratchFolder folder;
  // Too large to be read at all, so only its header can have given this cause.
  const auto huge = folder.write("huge.stl", std::string(80, ' ') + std::string("\0\0\0\2", 4));
  std::filesystem::resize_file(huge, 84 + (50 << 25));
  EXPECT_THAT(message_of<ReadError>([&] { read_scan(huge); }),
              HasSubstr("huge.stl: it is past the limit of 10 million faces"));
  std::string zip = read_file(converted(folder, "3mf", "a.3mf"));
  zip.replace(zip.rfind("3D/3DModel.model") - 22, 4, "\xF0\xF0\xF0\xF0");
  EXPECT_THAT(refusal("a.3mf", zip), HasSubstr("limit of 900 MB"));
}

TEST(Formats, LabelledStlKeepsAVertexForEachCorner) {
  const Mesh& mesh = small_arch().mesh;
  const MeshFile labelled = labelled_original(parse_scan("a.stl", {stl_bytes(mesh, ""), {}}), small_arch().labels);
  const MeshFile welded = labelled_original(clean_scan(), small_arch().labels);
  ASSERT_EQ(labelled.mesh.vertices_mm.size(), 3 * mesh.faces.size());
  EXPECT_EQ(labelled.face_labels, small_arch().labels);
  for (Index corner = 0; corner < 3 * mesh.faces.size(); ++corner) {
    const Index vertex = mesh.faces[corner / 3][corner % 3];
    ASSERT_EQ(labelled.mesh.faces[corner / 3][corner % 3], corner);
    ASSERT_EQ(labelled.mesh.vertices_mm[corner], mesh.vertices_mm[vertex]);
    ASSERT_EQ(labelled.vertex_labels[corner], welded.vertex_labels[vertex]);
  }
}

TEST(Formats, LabelsAreNeverPutOnFacesInAnotherOrder) {
  Scan scan = clean_scan();
  std::swap(scan.surface.faces.front(), scan.surface.faces.back());
  EXPECT_THAT(message_of<Error>([&] { labelled_original(scan, scan.labels); }), HasSubstr("another mesh"));
}

TEST(Formats, RecognisesUnitsAndSaysSo) {
  for (const auto& [mm_per_unit, name] :
       {std::pair(10.0, "in centimetres"), {25.4, "in inches"}, {1000.0, "in metres"}}) {
    LabelledMesh arch = small_arch();
    for (Vec3& vertex : arch.mesh.vertices_mm) vertex /= mm_per_unit;
    const Scan scan = parse_scan(name + std::string(".ply"), {labelled_ply(arch), {}});
    expect_clean_surface(scan);
    EXPECT_THAT(scan.notices, ElementsAre(HasSubstr(name)));
  }
  EXPECT_TRUE(clean_scan().notices.empty());
}

TEST(Formats, LabelledFilesKeepTheInputAsItWas) {
  MeshFile input{.mesh = small_arch().mesh, .comments = {"patient's name"}};
  for (Vec3& vertex : input.mesh.vertices_mm) vertex = vertex / 10 + Vec3(12345.678, 0, 0);
  for (Face& face : input.mesh.faces) std::swap(face[0], face[1]);
  const auto crown_face = faces_by_tooth(small_arch().labels).at(fdi_tooth(16)).at(100);
  input.mesh.faces.push_back(input.mesh.faces[crown_face]);
  Labels labels = small_arch().labels;
  labels.push_back(Label::gum);

  const MeshFile labelled = labelled_original(parse_scan("a.ply", {ply_bytes(input), {}}), labels);
  labels.back() = label_of(fdi_tooth(16));
  for (const MeshFile& output : {parse_ply(ply_bytes(labelled)), parse_vtp(vtp_bytes(labelled))}) {
    EXPECT_EQ(output.mesh.vertices_mm, input.mesh.vertices_mm);
    EXPECT_EQ(output.mesh.faces, input.mesh.faces);
    EXPECT_EQ(output.face_labels, labels);
    EXPECT_EQ(output.vertex_labels.at(input.mesh.faces.back()[0]), labels.back());
    EXPECT_TRUE(output.comments.empty());
  }
}

TEST(Formats, TranslatesTheLabelsOfOtherPrograms) {
  const auto read_labels = [](const char* array, int gum, int first_tooth) {
    std::string text =
        std::format("CELL_DATA {}\nSCALARS {} int\nLOOKUP_TABLE default\n", small_arch().labels.size(), array);
    for (const Label label : small_arch().labels)
      text += std::format("{}\n", is_tooth(label) ? tooth_of(label)->slot() - 1 + first_tooth : gum);
    return parse_scan("a.vtk", {legacy_vtk(text), {}}).labels;
  };
  Labels expected = small_arch().labels;
  std::ranges::replace(expected, Label::rugae, Label::gum);
  EXPECT_EQ(read_labels("Universal_ID", 33, 2), expected);
  EXPECT_EQ(read_labels("Label", 0, 1), expected);
  EXPECT_EQ(read_labels("Label", 0, 2), expected);
}

/// The small arch's labels after a way through another program's numbers.
MeshFile translated(LabelScheme scheme, const std::function<int(Tooth)>& number_of, int gum = 0) {
  MeshFile file{.mesh = small_arch().mesh};
  for (const Label label : small_arch().labels)
    file.face_labels.push_back(label_from_number(tooth_of(label).transform(number_of).value_or(gum)));
  translate_labels(file, scheme);
  return file;
}

std::vector<int> fdi_numbers(const MeshFile& file) {
  std::set<int> numbers;
  for (const Label label : file.face_labels) numbers.insert(std::to_underlying(label));
  return {numbers.begin(), numbers.end()};
}

TEST(Formats, ReadsDentalModelSegsFdiNumbersAndMeshLabelersPrimaryTeeth) {
  EXPECT_THAT(fdi_numbers(translated(LabelScheme::dental_model_seg, &Tooth::fdi, 33)),
              ElementsAre(0, 11, 12, 13, 14, 15, 16, 17, 21, 22, 23, 24, 25, 26, 27));
  const std::map<int, int> mixed_dentition{{16, 3}, {15, 17}, {13, 19}, {11, 8}, {21, 22}, {25, 26}, {26, 14}};
  const MeshFile file = translated(LabelScheme::mesh_labeler, [&](Tooth tooth) {
    return mixed_dentition.contains(tooth.fdi()) ? mixed_dentition.at(tooth.fdi()) : 0;
  });
  EXPECT_THAT(fdi_numbers(file), ElementsAre(0, 11, 16, 26, 53, 55, 61, 65));
}

TEST(Formats, TellsFourteenNumbersFromSixteenByTheArchsSymmetry) {
  for (const int first_molar : {2, 3}) {
    const MeshFile file = translated(LabelScheme::mesh_labeler, [&](Tooth tooth) {
      return tooth.position() == 7 ? 0 : tooth.slot() - 2 + first_molar;
    });
    EXPECT_THAT(fdi_numbers(file), ElementsAre(0, 11, 12, 13, 14, 15, 16, 21, 22, 23, 24, 25, 26)) << first_molar;
  }
  const MeshFile one_side =
      translated(LabelScheme::mesh_labeler, [](Tooth tooth) { return tooth.slot() < 8 ? tooth.slot() : 0; });
  EXPECT_TRUE(one_side.face_labels.empty());
  EXPECT_THAT(one_side.notices, ElementsAre(HasSubstr("14 or 16")));
}

}  // namespace

}  // namespace palatrace
