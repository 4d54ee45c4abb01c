#include <gmock/gmock.h>

#include <format>

#include "core/base/random.hpp"
#include "core/io/mesh_writers.hpp"
#include "tests/support/sample_cases.hpp"

namespace palatrace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scan scan_of(std::string text) { return parse_scan("a.obj", {std::move(text), {}}); }

std::string refusal(const std::string& text) {
  return message_of<ReadError>([&] { scan_of(text); });
}

std::string obj_text(const Mesh& mesh) {
  std::string text;
  for (const Vec3& vertex : mesh.vertices_mm) text += std::format("v {} {} {}\n", vertex.x(), vertex.y(), vertex.z());
  for (const auto& [a, b, c] : mesh.faces) text += std::format("f {} {} {}\n", a + 1, b + 1, c + 1);
  return text;
}

TEST(Obj, ReadsTextAsProgramsWriteIt) {
  for (const char* text : {
           "v 0 0 0\nv 40.5 0 0\nv 40.5 40 0\nv 0 40 0\nf 1 2 3\nf 1 3 4",
           "\xEF\xBB\xBFv 0 0 0\r\nv 40,5 0 0\r\nv +4.05e1 40 0 1\r\n  v\t0 40 0 \r\nf 1 2 3 4 \r\n",
           "v 0 0 0\rv 40.5 0 0\rv 40.5 40 0\rv 0 40 0\rvn 0 0 1\rf 1//1 2//1 3//1 4//1\r",
           "# C:\\scans\\\no jaw\nv 0 0 0 # first\nv 40.5 0 0\nv 40.5 40 0\ng a\nf -3 -2 -1\nv 0 40 0\ns 1\nl 1 2\nf "
           "1/ 3/ \\\n 4/\n",
       }) {
    const Mesh mesh = original_mesh_file(scan_of(text)).mesh;
    EXPECT_THAT(mesh.vertices_mm, ElementsAre(Vec3(0, 0, 0), Vec3(40.5, 0, 0), Vec3(40.5, 40, 0), Vec3(0, 40, 0)))
        << text;
    EXPECT_THAT(mesh.faces, ElementsAre(Face{0, 1, 2}, Face{0, 2, 3})) << text;
  }
}

TEST(Obj, TakesVertexColoursAsFractionsOrBytes) {
  for (const int full : {1, 255}) {
    const Scan scan = scan_of(std::format("v 0 0 0 {0} 0 0\nv 40 0 0 0 {0} 0\nv 0 40 0 0 0 {0}\nf 1 2 3\n", full));
    EXPECT_THAT(scan.appearance.vertex_colours, ElementsAre(Rgb{255, 0, 0}, Rgb{0, 255, 0}, Rgb{0, 0, 255}));
  }
}

TEST(Obj, LabelledOutputKeepsUnusedAndRepeatedVerticesInTheirOrder) {
  Mesh mesh = small_arch().mesh;
  Random random(1);
  for (int i = 0; i < 20; ++i) {
    mesh.vertices_mm.emplace_back(random.normal_vector(60));
    mesh.vertices_mm.push_back(mesh.vertices_mm[random.index(1000)]);
  }
  for (Vec3& vertex : mesh.vertices_mm) vertex.x() += 123456.789;
  std::ranges::reverse(mesh.faces);
  const MeshFile labelled = labelled_original(scan_of(obj_text(mesh)), small_arch().labels);
  EXPECT_EQ(labelled.mesh.vertices_mm, mesh.vertices_mm);
  EXPECT_EQ(labelled.mesh.faces, mesh.faces);
}

TEST(Obj, NoticesACutAtALineEnd) {
  const std::string text = obj_text(small_arch().mesh);
  const auto cut_to = [&](std::size_t percent) {
    return text.substr(0, text.find('\n', text.size() * percent / 100) + 1);
  };
  for (const std::size_t percent : {65, 80, 97})
    EXPECT_THAT(refusal(cut_to(percent)), HasSubstr("cut short")) << percent;
  EXPECT_THAT(refusal(cut_to(20)), HasSubstr("point cloud"));

  const std::string counted = std::format("# Faces: {}\n{}", small_arch().mesh.faces.size(), text);
  EXPECT_NO_THROW(scan_of(counted));
  EXPECT_THAT(refusal(counted.substr(0, counted.rfind("f "))), HasSubstr("faces that it promises"));
}

TEST(Obj, RefusesWhatIsDamaged) {
  const std::string vertices = "v 0 0 0\nv 40 0 0\nv 0 40 0\n";
  for (const char* face : {"f 1 2 9\n", "f 0 1 2\n", "f 1 2 -4\n", "f 1 2 x\n"})
    EXPECT_THAT(refusal(vertices + face), HasSubstr("vertex that does not exist")) << face;
  EXPECT_THAT(refusal(vertices + "f 1 2 3\nf 1 2"), HasSubstr("fewer than three corners"));
  EXPECT_THAT(refusal("v 0 0\n" + vertices + "f 2 3 4\n"), HasSubstr("no x, y and z"));
  EXPECT_THAT(refusal("Dear colleague\n"), HasSubstr("no surface"));
}

}  // namespace

}  // namespace palatrace
