#include <gmock/gmock.h>
#include <turbojpeg.h>

#include "core/case/case_file.hpp"
#include "core/io/scan_colours.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Rgb red{255, 0, 0};
constexpr Rgb green{0, 255, 0};
constexpr Rgb blue{0, 0, 255};

/// 32 pixels square, with one colour above the other.
Bitmap halves(const Rgb& upper, const Rgb& lower) {
  Bitmap bitmap{32, 32};
  for (int pixel = 0; pixel < 32 * 32; ++pixel) bitmap.values.append_range(pixel < 16 * 32 ? upper : lower);
  return bitmap;
}

std::string jpeg_bytes(const Bitmap& bitmap) {
  const std::unique_ptr<void, void (*)(void*)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 100);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  EXPECT_EQ(
      tj3Compress8(encoder.get(), bitmap.values.data(), bitmap.width_px, 0, bitmap.height_px, TJPF_RGB, &bytes, &size),
      0);
  std::string result(bytes, bytes + size);
  tj3Free(bytes);
  return result;
}

/// A square of two faces with a texture each. Both lie in the lower half of their image, up to its very edge.
const std::string two_textures_ply =
    "ply\nformat ascii 1.0\ncomment TextureFile a.png\ncomment TextureFile b b.png\nelement vertex 4\n"
    "property float x\nproperty float y\nproperty float z\nelement face 2\nproperty list uchar int vertex_indices\n"
    "property list uchar float texcoord\nproperty int texnumber\nend_header\n0 0 0\n40 0 0\n40 40 0\n0 40 0\n"
    "3 0 1 2 6 0 0 1 0 1 0.5 0\n3 0 2 3 6 0 0 1 0.5 0 0.5 1\n";
const std::string two_textures_obj =
    "mtllib jaw.mtl\nv 0 0 0\nv 40 0 0\nv 40 40 0\nv 0 40 0\nvt 0 0\nvt 1 0\nvt 1 0.5\nvt 0 0.5\n"
    "usemtl first\nf 1/1 2/2 3/3\nusemtl second\nf 1/1 3/3 4/4\n";

Scan textured_scan(const std::string& name, const std::string& second_image) {
  return parse_scan(name,
                    {name.ends_with(".ply") ? two_textures_ply : two_textures_obj,
                     {{"jaw.mtl", "newmtl second\nmap_Kd -s 1 1 1 -clamp on b b.png\nnewmtl first\nmap_Kd C:\\a.png\n"},
                      {"a.png", png_bytes(halves(blue, red))},
                      {"b b.png", second_image}}});
}

TEST(Bitmap, SurvivesPngAndJpeg) {
  const Bitmap picture = halves(red, blue);
  EXPECT_EQ(decode_bitmap(png_bytes(picture)).value().values, picture.values);
  EXPECT_THAT(decode_bitmap(png_bytes({2, 1, 1, {7, 200}})).value().values, ElementsAre(7, 7, 7, 200, 200, 200));
  const Bitmap lossy = decode_bitmap(jpeg_bytes(picture)).value();
  EXPECT_NEAR(lossy.values.front(), 255, 3);
  EXPECT_NEAR(lossy.values.back(), 255, 3);
  EXPECT_FALSE(decode_bitmap(png_bytes(picture).substr(0, 70)));
  EXPECT_FALSE(decode_bitmap("no image"));
}

TEST(ScanColours, ComeFromEachFacesOwnTextureAlsoInASavedCase) {
  const ScratchFolder folder;
  for (const std::string name : {"a.ply", "a.obj"}) {
    const Case saved{
        .timepoints = {{std::make_shared<const Scan>(textured_scan(name, png_bytes(halves(blue, green))))}}};
    EXPECT_TRUE(saved.pre().scan->notices.empty());
    save_case(saved, folder / "a.palatrace");
    const Scan scan = *open_case(folder / "a.palatrace").contents.pre().scan;
    const ScanColours colours(scan.surface, scan.appearance);
    EXPECT_EQ(colours.at(0, 0.3F, 0.3F), red) << name;
    EXPECT_EQ(colours.at(1, 0.3F, 0.3F), green) << name;
    // No blue comes in from beyond the seam, and the shared vertices favour neither side.
    EXPECT_THAT(colours.at_vertices(), ElementsAre(Rgb{128, 128, 0}, red, Rgb{128, 128, 0}, green)) << name;
  }
}

TEST(ScanColours, DoWithoutATextureOfTooManyPixels) {
  std::string huge = jpeg_bytes(halves(blue, green));
  huge.replace(huge.find("\xFF\xC0") + 5, 4, "\x70\x01\x70\x01");
  const Scan scan = textured_scan("a.ply", huge);
  EXPECT_THAT(scan.notices, ElementsAre(HasSubstr("limit of 150 million pixels")));
  EXPECT_FALSE(decode_bitmap(huge));
  const ScanColours colours(scan.surface, scan.appearance);
  EXPECT_EQ(colours.at(0, 0.3F, 0.3F), red);
  EXPECT_EQ(colours.at(1, 0.3F, 0.3F), (Rgb{200, 200, 200}));
}

TEST(ScanColours, BlendVerticesOrTakeTheFaces) {
  const Mesh mesh{{Vec3::Zero(), Vec3::UnitX(), Vec3::UnitY()}, {{0, 1, 2}}};
  EXPECT_EQ(ScanColours(mesh, {{red, green, blue}}).at(0, 0.2F, 0.8F), (Rgb{0, 51, 204}));
  EXPECT_EQ(ScanColours(mesh, {{}, {green}}).at(0, 0.2F, 0.8F), green);
  EXPECT_FALSE(ScanColours(mesh, {}).has_colour());
}

}  // namespace

}  // namespace palatrace
