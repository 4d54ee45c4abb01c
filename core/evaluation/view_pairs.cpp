#include "core/evaluation/view_pairs.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <format>
#include <nlohmann/json.hpp>

#include "core/dataset/coarse_arch.hpp"
#include "core/io/files.hpp"
#include "core/io/scan_colours.hpp"
#include "core/network/tasks.hpp"
#include "core/views/photograph.hpp"

namespace palatrace {
namespace {

/// From a point of the scan, in millimetres, to its column and row times its depth, and its depth.
std::array<std::array<double, 4>, 3> projection(const Camera& camera, const Pose& jaw_from_scan) {
  const double focal_px = camera.distance_mm / camera.pixel_mm;
  const double middle_px = (camera.width_px - 1) / 2.0;
  Eigen::Matrix<double, 3, 4> from_view;
  from_view << focal_px, 0, -middle_px, middle_px * camera.distance_mm,  //
      0, -focal_px, -middle_px, middle_px * camera.distance_mm,          //
      0, 0, -1, camera.distance_mm;
  const Eigen::Matrix<double, 3, 4> matrix = from_view * (camera.view_from_mesh * jaw_from_scan).matrix();
  std::array<std::array<double, 4>, 3> rows{};
  for (int row = 0; row < 3; ++row) std::ranges::copy(matrix.row(row), rows.at(row).begin());
  return rows;
}

}  // namespace

void write_view_pairs(const Scan& scan, const std::filesystem::path& folder, int count, int size_px, Random& random) {
  const Pose jaw_from_scan = coarse_arch(scan).jaw_from_scan;
  const Mesh mesh = transformed(scan.surface, jaw_from_scan);
  const RayCaster caster(mesh);
  const ScanColours colours(scan.surface, scan.appearance);
  const auto colour_at = [&](const Pixel& pixel) {
    const auto [red, green, blue] = colours.at(pixel.face, pixel.u, pixel.v);
    return Vec3(Vec3(red, green, blue) / 255);
  };

  std::vector<std::pair<Camera, Light>> shots;
  nlohmann::ordered_json cameras;
  for (int i = 0; i < count; ++i) {
    const Camera camera = random_camera(arch_middle_mm - 3 * Vec3::UnitY(), size_px, random);
    Light light = random_light(camera, random);
    // With no colour and no light there would be only a silhouette.
    if (light.kind == Lighting::none && !colours.has_colour()) light.kind = Lighting::distant;
    shots.emplace_back(camera, light);
    cameras.push_back({{"image", std::format("{:04}.png", i + 1)},
                       {"labels", std::format("{:04}-labels.png", i + 1)},
                       {"lighting", std::array{"none", "distant", "spot"}.at(std::to_underlying(light.kind))},
                       {"pixel_from_scan", projection(camera, jaw_from_scan)}});
  }
  create_folder(folder);
  tbb::parallel_for(0, count, [&](int i) {
    const auto& [camera, light] = shots[i];
    const auto path = [&](const char* key) { return folder / std::as_const(cameras)[i][key].get<std::string>(); };
    OutputFiles pair;
    pair.add(path("image"), png_bytes({size_px, size_px, 3, photograph(mesh, caster, camera, light, colour_at)}));
    pair.add(path("labels"),
             png_bytes({size_px, size_px, 1, label_picture(render_view(mesh, caster, camera), scan.labels)}));
    pair.commit();
  });
  write_file(folder / "cameras.json", cameras.dump(1) + '\n');
}

}  // namespace palatrace
