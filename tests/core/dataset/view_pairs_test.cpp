#include "core/evaluation/view_pairs.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/io/bitmap.hpp"
#include "core/io/files.hpp"
#include "core/views/photograph.hpp"
#include "tests/support/mouths.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

TEST(ViewPairs, TheCamerasLeadBackToTheScansColoursAndLabels) {
  constexpr int size_px = 160;
  Random random(1);
  Scan scan{.surface = transformed(test_mouth().mesh, random.pose(50)), .labels = test_mouth().labels};
  for (const Label label : scan.labels)
    scan.appearance.face_colours.push_back(is_tooth(label) ? Rgb{0, 0, 200} : Rgb{200, 0, 0});
  const ScratchFolder folder;
  write_view_pairs(scan, folder.path(), 12, size_px, random);

  const RayCaster caster(scan.surface);
  std::set<std::string> lightings;
  double seen = 0;
  double agreeing = 0;
  for (const auto& camera : nlohmann::json::parse(read_file(folder / "cameras.json"))) {
    lightings.insert(camera.at("lighting"));
    const auto picture = [&](const char* key) {
      return decode_bitmap(read_file(folder / camera.at(key).get<std::string>())).value().values;
    };
    const auto colours = picture("image");
    const auto labels = picture("labels");
    Eigen::Matrix<double, 3, 4> matrix;
    for (int i = 0; i < 12; ++i) matrix(i / 4, i % 4) = camera.at("pixel_from_scan")[i / 4][i % 4];
    const Vec3 eye_mm = -matrix.leftCols<3>().inverse() * matrix.col(3);
    for (Index face = 0; face < scan.labels.size(); face += 50) {
      const Vec3 centre_mm = scan.surface.centre_mm(face);
      const auto hit = caster.cast(eye_mm, (centre_mm - eye_mm).normalized());
      const Eigen::Array2i pixel = (matrix * centre_mm.homogeneous()).hnormalized().array().round().cast<int>();
      if (!hit || hit->face != face || pixel.minCoeff() < 0 || pixel.maxCoeff() >= size_px) continue;
      const int at = 3 * (pixel.y() * size_px + pixel.x());
      ++seen;
      agreeing += labels[at] == std::to_underlying(scan.labels[face]) &&
                          (colours[at + 2] > colours[at]) == is_tooth(scan.labels[face])
                      ? 1
                      : 0;
    }
  }
  EXPECT_EQ(lightings.size(), 3U);
  EXPECT_GT(agreeing / seen, 0.93);
}

TEST(Photograph, ALightThrowsAShadowAndNoLightDoesNot) {
  // A floor, and over it a roof that the camera does not see.
  const Mesh room{{{-50, -50, 0}, {50, -50, 0}, {0, 80, 0}, {10, -50, 10}, {50, 0, 10}, {10, 50, 10}},
                  {{0, 1, 2}, {3, 4, 5}}};
  const RayCaster caster(room);
  const auto ends = [&](Lighting kind) {
    const auto bytes = photograph(room, caster, {Pose::Identity(), 2, 1, 8}, {kind, Vec3(60, 0, 60)},
                                  [](const Pixel&) { return Vec3(1, 1, 1); });
    return std::pair(bytes.front(), bytes.back());
  };
  EXPECT_EQ(ends(Lighting::none).first, ends(Lighting::none).second);
  for (const Lighting kind : {Lighting::distant, Lighting::spot}) EXPECT_GT(ends(kind).first, 2 * ends(kind).second);
}

}  // namespace

}  // namespace palatrace
