#include "ui/report/pictures.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "ui/presentation/colours.hpp"
#include "ui/presentation/surface_maps.hpp"

namespace palatrace {
namespace {

QRgb shaded(const SurfaceHit& hit, const Picture& picture, QRgb label_colour, std::span<const QRgb> map,
            const ScanGeometry& scan) {
  const std::array<double, 3> weights{1.0 - hit.ray.u - hit.ray.v, hit.ray.u, hit.ray.v};

  Vec3 normal = Vec3::Zero();
  Vec3 colour = Vec3::Zero();
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Index vertex = scan.surface.mesh.faces[hit.ray.face][corner];
    const QRgb rgb = map.empty() ? label_colour : map[vertex];
    normal += weights[corner] * scan.surface.normals[vertex];
    colour += weights[corner] * Vec3(qRed(rgb), qGreen(rgb), qBlue(rgb));
  }
  normal = picture.projection.view_from_jaw * normal.normalized();
  if (normal.z() < 0) normal = -normal;
  static const Vec3 light = lighting::toward_light();
  const double facing = std::max(0.0, normal.dot(light));
  const double mirroring = 2 * facing * normal.z() - light.z();
  const double glint = mirroring > 0.8 ? std::pow(mirroring, lighting::shininess) : 0;  // Too faint to see below that.
  const Eigen::Vector3i lit = ((lighting::ambient + lighting::diffuse * facing) * colour +
                               Vec3::Constant(255 * lighting::specular(hit.label) * glint))
                                  .cwiseMin(255.0)
                                  .cast<int>();
  return qRgb(lit.x(), lit.y(), lit.z());
}

Picture render(const Comparison& comparison, const CaseGeometry& geometry, ViewMode mode, int pane, StandardView view,
               const QSizeF& size) {
  constexpr double pixels_per_unit = 3;  // About 300 dots per inch.
  Picture picture{QImage((pixels_per_unit * size).toSize(), QImage::Format_RGB32),
                  {mode},
                  framing(geometry, view_from_jaw(view), {{}, size})};
  const int width = picture.image.width();
  const std::span pixels(reinterpret_cast<QRgb*>(picture.image.bits()),
                         static_cast<std::size_t>(width) * picture.image.height());
  std::array<std::array<QRgb, 256>, 2> label_colours{};
  for (const Stage stage : {Stage::pre, Stage::post}) {
    for (std::size_t label = 0; label < 256; ++label)
      label_colours[std::to_underlying(stage)][label] =
          picture.scene.colour(stage, static_cast<Label>(label), comparison).rgb();
  }
  const std::optional<Stage> mapped = picture.scene.mapped_stage();
  const std::vector<QRgb> map = mapped ? map_colours(geometry, *mapped) : std::vector<QRgb>();
  tbb::parallel_for(0, picture.image.height(), [&](int row) {
    std::vector<QPointF> points(width);
    for (int column = 0; column < width; ++column) points[column] = QPointF(column + 0.5, row + 0.5) / pixels_per_unit;
    QRgb* pixel = &pixels[static_cast<std::size_t>(row) * width];
    for (const auto& hit : surfaces_at(geometry, picture.scene, pane, picture.projection, points)) {
      *pixel++ =
          hit ? shaded(*hit, picture, label_colours[std::to_underlying(hit->stage)][std::to_underlying(hit->label)],
                       map, geometry.of(hit->stage))
              : colours::white.rgb();
    }
  });
  return picture;
}

}  // namespace

ReportPictures render_pictures(const Comparison& comparison, const CaseGeometry& geometry, const Progress& progress) {
  constexpr double picture_count = 8;
  int done = 0;
  const auto next = [&](ViewMode mode, StandardView view, const QSizeF& size, int pane = 0) {
    progress.report(done++ / picture_count);
    return render(comparison, geometry, mode, pane, view, size);
  };
  const QSizeF half(356, 300);
  const QSizeF strip(356, 200);
  return {.occlusal = next(ViewMode::overlay, StandardView::occlusal, {410, 360}),
          .front = next(ViewMode::overlay, StandardView::front, {480, 240}),
          .right = next(ViewMode::overlay, StandardView::right, strip),
          .left = next(ViewMode::overlay, StandardView::left, strip),
          .distance = next(ViewMode::distance, StandardView::occlusal, {480, 350}),
          .reference = next(ViewMode::reference, StandardView::occlusal, half),
          .pre = next(ViewMode::side_by_side, StandardView::occlusal, half, 0),
          .post = next(ViewMode::side_by_side, StandardView::occlusal, half, 1)};
}

}  // namespace palatrace
