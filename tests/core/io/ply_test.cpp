#include <gmock/gmock.h>

#include <format>

#include "core/io/mesh_writers.hpp"
#include "core/io/ply_reader.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string square_header =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nelement face "
    "2\nproperty list uchar int vertex_indices\nend_header\n";
const std::string square_ply = square_header + "10 0 0\n50.5 0 0\n50.5 40 0\n10 40 0\n3 0 1 2\n3 0 2 3\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_THAT(text, HasSubstr(from));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

void expect_square(const std::string& bytes, double right = 50.5) {
  SCOPED_TRACE(bytes);
  const Mesh mesh = parse_ply(bytes).mesh;
  EXPECT_THAT(mesh.vertices_mm, ElementsAre(Vec3(10, 0, 0), Vec3(right, 0, 0), Vec3(right, 40, 0), Vec3(10, 40, 0)));
  EXPECT_THAT(mesh.faces, ElementsAre(Face{0, 1, 2}, Face{0, 2, 3}));
}

std::string read_error(const std::string& name, const std::string& bytes) {
  return message_of<ReadError>([&] { parse_scan(name, {bytes, {}}); });
}

TEST(Ply, ReadsTextAsConvertersWriteIt) {
  expect_square(square_ply);
  expect_square(replaced(square_ply, "\n", "\r\n"));
  expect_square(replaced(square_ply, "50.5", "50,5"));
  expect_square(replaced(square_ply, "50.5", "+5.05E+001"));
  expect_square(replaced(square_ply, " ", " \t"));
  expect_square(replaced(square_ply, "vertex_indices", "vertex_index"));
  expect_square("\xEF\xBB\xBF" + square_ply.substr(0, square_ply.size() - 1));
  expect_square(replaced(replaced(square_ply, "face 2", "face 1"), "3 0 1 2\n3 0 2 3", "4 0 1 2 3"));
}

TEST(Ply, SkipsUnknownElementsAndProperties) {
  std::string text = replaced(square_ply, "element vertex",
                              "obj_info a\nelement camera 1\nproperty list uchar float view\nelement vertex");
  text =
      replaced(text, "end_header\n", "property float quality\nelement edge 0\nproperty int a\nend_header\n2 0.5 7\n");
  expect_square(replaced(text, "3 0 1 2\n3 0 2 3", "3 0 1 2 0.1\n3 0 2 3 0.2"));
}

template <typename Number>
void expect_binary_square(std::initializer_list<const char*> type_names) {
  for (const char* type : type_names) {
    for (const bool big_endian : {false, true}) {
      std::string bytes = std::format(
          "ply\nformat binary_{0}_endian 1.0\nelement vertex 4\nproperty {1} x\nproperty {1} y\nproperty {1} "
          "z\nelement face 1\nproperty list {1} {1} vertex_indices\nend_header\n",
          big_endian ? "big" : "little", type);
      // The first number, 10, makes a little-endian body start with a newline byte.
      for (const int value : {10, 0, 0, 50, 0, 0, 50, 40, 0, 10, 40, 0, 4, 0, 1, 2, 3}) {
        auto word = std::bit_cast<std::array<char, sizeof(Number)>>(static_cast<Number>(value));
        if (big_endian) std::ranges::reverse(word);
        bytes.append_range(word);
      }
      expect_square(bytes, 50);
    }
  }
}

TEST(Ply, ReadsEveryTypeInEitherByteOrder) {
  expect_binary_square<std::int8_t>({"char", "int8", "uchar", "uint8"});
  expect_binary_square<std::int16_t>({"short", "int16", "ushort", "uint16"});
  expect_binary_square<std::int32_t>({"int", "int32", "uint", "uint32"});
  expect_binary_square<std::int64_t>({"int64", "uint64"});
  expect_binary_square<float>({"float", "float32"});
  expect_binary_square<double>({"double", "float64"});
}

TEST(Ply, NamesTheFileAndTheCauseOfEachRefusal) {
  EXPECT_THAT(read_error("a.ply", ""), HasSubstr("a.ply: it is empty"));
  EXPECT_THAT(read_error("a.ply", "Dear colleague"), HasSubstr("not a PLY file"));
  EXPECT_THAT(read_error("a.ply", replaced(square_ply, "3 0 2 3", "3 0 2 4")), HasSubstr("vertex that does not exist"));
  EXPECT_THAT(read_error("a.ply", replaced(square_ply, "3 0 2 3", "3 0 2 -1")),
              HasSubstr("vertex that does not exist"));
  EXPECT_THAT(read_error("a.ply", replaced(square_ply, "vertex 4", "vertex 4000000000")), HasSubstr("promises more"));
  EXPECT_THAT(read_error("a.ply", replaced(square_ply, "vertex 4", "vertex -4")), HasSubstr("not a whole number"));
  EXPECT_THAT(read_error("a.ply", replaced(square_ply, "face 2", "face 1")), HasSubstr("more than its header says"));
  EXPECT_THAT(read_error("a.ply", replaced(square_ply, "50.5", "nan")), HasSubstr("impossible coordinate"));
  EXPECT_THAT(read_error("a.ply", replaced(square_header, "face 2", "face 0") + "0 0 0 1 0 0 0 1 0 0 0 1"),
              HasSubstr("point cloud"));
  EXPECT_THAT(read_error("upper.DCM", "<HPS>"), HasSubstr("export it as PLY or STL"));
  EXPECT_THAT(read_error("a.docx", square_ply), HasSubstr("not a PLY, STL"));
  EXPECT_THAT(message_of<ReadError>([] { read_scan("no such scan.ply"); }),
              HasSubstr("no such scan.ply: cannot be read"));
}

TEST(Ply, RefusesMoreFacesThanTheLimit) {
  std::string bytes = replaced(replaced(square_header, "ascii", "binary_little_endian"), "face 2", "face 10000001");
  bytes.resize(bytes.size() + 48 + max_face_count + 1);
  EXPECT_THAT(read_error("a.ply", bytes), HasSubstr("limit of 10 million faces"));
}

TEST(Ply, RefusesAFileCutAnywhere) {
  const std::string bytes = ply_bytes(parse_ply(square_ply));
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(parse_ply(bytes.substr(0, size)), ReadError) << size;
}

TEST(Ply, TakesLabelsFromVerticesAlone) {
  MeshFile file = parse_ply(square_ply);
  file.vertex_labels = {Label::gum, Label{11}, Label{11}, Label::gum};
  EXPECT_THAT(parse_scan("a.ply", {ply_bytes(file), {}}).labels, ElementsAre(Label{11}, Label::gum));
}

TEST(Ply, LeavesOutTheLabelsOfAnotherScheme) {
  MeshFile file = parse_ply(square_ply);
  file.face_labels = {Label{11}, Label{7}};
  const Scan scan = parse_scan("a.ply", {ply_bytes(file), {}});
  EXPECT_TRUE(scan.labels.empty());
  EXPECT_THAT(scan.notices, ElementsAre(HasSubstr("not 0, 1 and FDI")));
}

TEST(Ply, KeepsColoursOfVerticesAndFaces) {
  const Appearance colours{{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {255, 0, 128}}, {{9, 9, 9}, {200, 100, 0}}};
  const Appearance read = parse_ply(ply_bytes({.mesh = parse_ply(square_ply).mesh, .appearance = colours})).appearance;
  EXPECT_EQ(read.vertex_colours, colours.vertex_colours);
  EXPECT_EQ(read.face_colours, colours.face_colours);
}

std::string textured_square(const std::string& texture_name) {
  std::string text = replaced(square_ply, "element vertex", "comment TextureFile " + texture_name + "\nelement vertex");
  text = replaced(text, "end_header", "property list uchar float texcoord\nend_header");
  return replaced(text, "3 0 1 2\n3 0 2 3", "3 0 1 2 6 0 0 1 0 1 1\n3 0 2 3 6 0.5 0.5 1 1 0 1");
}

TEST(Ply, KeepsTexturePointsApartAtSeams) {
  const ScratchFolder folder;
  folder.write("مريض é/My Texture.PNG", "image");
  const Scan scan = read_scan(folder.write("مريض é/upper.PLY", textured_square("C:\\Scans\\my texture.png")));
  EXPECT_EQ(scan.appearance.textures.at(0).bytes, "image");
  EXPECT_EQ(scan.appearance.texture_points.at(0)[0], (TexturePoint{0, 0}));
  EXPECT_EQ(scan.appearance.texture_points.at(1)[0], (TexturePoint{0.5, 0.5}));
}

TEST(Ply, LooksForTexturesOnlyBesideTheScan) {
  const ScratchFolder folder;
  folder.write("elsewhere.png", "image");
  const Scan scan = read_scan(folder.write("scans/upper.ply", textured_square("../elsewhere.png")));
  EXPECT_TRUE(scan.appearance.textures.empty());
  EXPECT_THAT(scan.notices, ElementsAre(HasSubstr("texture")));
}

}  // namespace

}  // namespace palatrace
