#include "ui/workbench/face_image.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "ui/presentation/colours.hpp"

namespace palatrace {
namespace {

using Shade = Eigen::Array3f;

Shade shade_of(const QColor& colour) {
  return Eigen::Array3i(colour.red(), colour.green(), colour.blue()).cast<float>();
}

Shade blend(const Shade& from, const Shade& to, float share) { return from + share * (to - from); }

std::array<Shade, 256> label_shades(std::optional<Tooth> selected) {
  std::array<Shade, 256> shades;
  shades.fill(shade_of(colours::unknown));
  shades[std::to_underlying(Label::gum)] = shade_of(colours::gum);
  shades[std::to_underlying(Label::rugae)] = shade_of(colours::rugae);
  for (const Tooth tooth : all_teeth())
    shades[tooth.fdi()] = shade_of(tooth == selected ? colours::edited_crown : crown_tint(tooth));
  return shades;
}

}  // namespace

QColor crown_tint(Tooth tooth) {
  constexpr std::array<QColor, 3> tints{QColor(0xB4, 0xD3, 0xEE), QColor(0xF6, 0xE3, 0xAE), QColor(0xCB, 0xBF, 0xEA)};
  return mixed(tints.at(tooth.slot() % 3), colours::white, tooth.is_primary() ? 0.5 : 0);
}

FaceImage::FaceImage(const PreparedScan& scan, const Projection& projection, const QSize& size, double density,
                     const Marks& hidden)
    : size_(density * size), density_(density), pixels_(static_cast<std::size_t>(size_.width()) * size_.height()) {
  const Vec3 toward_viewer = projection.toward_viewer();
  const Vec3 toward_light = projection.view_from_jaw.transpose() * lighting::toward_light();
  const Vec3 halfway = (toward_light + toward_viewer).normalized();
  const Vec3 step_mm = projection.unproject({1 / density, 0}) - projection.unproject({0, 0});
  tbb::parallel_for(0, size_.height(), [&](int y) {
    const Vec3 first_mm = projection.unproject(QPointF(0.5, y + 0.5) / density);
    std::vector<Vec3> through_mm(size_.width());
    for (int x = 0; x < size_.width(); ++x) through_mm[x] = first_mm + x * step_mm;
    const auto row = scan.first_seen(std::move(through_mm), -toward_viewer, hidden);
    for (int x = 0; x < size_.width(); ++x) {
      const std::optional<SurfacePoint>& seen = row[x];
      if (!seen) continue;
      const double facing = std::abs(seen->normal.dot(halfway));
      pixels_[static_cast<std::size_t>(y) * size_.width() + x] = {
          seen->face,
          static_cast<float>(lighting::ambient + lighting::diffuse * std::abs(seen->normal.dot(toward_light))),
          facing < 0.85 ? 0 : static_cast<float>(std::pow(facing, lighting::shininess))};
    }
  });
}

FaceImage::Coloured FaceImage::coloured(const EditSurface& surface, const Draft& draft, const Look& look) const {
  const std::array<Shade, 256> shades = label_shades(look.selected);
  const Shade ink = shade_of(light_theme.text);
  const Shade white = shade_of(colours::white);
  const Shade reference = shade_of(colours::reference_region);
  const Shade unknown = shade_of(colours::unknown);
  const int stripe = std::max(1, qRound(3 * density_));
  const Labels& labels = draft.labels();
  const std::vector<std::uint8_t>& marks = draft.corrections.marks.bits;
  const auto differs = [&](Index face, Index other) {
    return other != no_index && (labels[other] != labels[face] || (!marks.empty() && marks[other] != marks[face]));
  };

  Coloured result{QImage(size_, QImage::Format_RGB32), {}};
  result.image.fill(look.background);
  std::array<std::pair<QPointF, int>, 256> seen{};
  for (int y = 1; y < size_.height(); ++y) {
    auto* line = reinterpret_cast<QRgb*>(result.image.scanLine(y));
    const Pixel* row = &pixels_[static_cast<std::size_t>(y) * size_.width()];
    for (int x = 1; x < size_.width(); ++x) {
      const auto& [face, light, gloss] = row[x];
      if (face == no_index) continue;
      const Label label = labels[face];
      seen[std::to_underlying(label)].first += QPointF(x, y);
      ++seen[std::to_underlying(label)].second;
      Shade shade = shades[std::to_underlying(label)];
      if (look.curvature) {
        const auto bend = static_cast<float>(std::clamp(surface.sharpest_bend_per_mm(face), -1.0, 1.0));
        shade = bend > 0 ? blend(blend(shade, white, 0.4F), ink, bend) : blend(shade, white, 0.4F - 0.5F * bend);
      }
      if (!marks.empty() && marks[face] != 0) {
        if (draft.has(face, Mark::reference)) shade = blend(shade, reference, 0.6F);
        if (draft.has(face, Mark::supernumerary) || draft.has(face, Mark::trimmed)) shade = unknown;
        if (draft.has(face, Mark::masked) || draft.has(face, Mark::trimmed))
          shade = blend(shade, ink, (x + y) / stripe % 2 == 0 ? 0.55F : 0.15F);
      }
      if (differs(face, row[x - 1].face) || differs(face, row[x - size_.width()].face))
        shade = blend(shade, ink, 0.45F);
      const Eigen::Array3i lit =
          (light * shade + static_cast<float>(255 * lighting::specular(label)) * gloss).min(255.0F).cast<int>();
      line[x] = qRgb(lit[0], lit[1], lit[2]);
    }
  }
  for (const Tooth tooth : all_teeth()) {
    constexpr double least_seen_area = 250;  // Enough to hold its number.
    const auto& [sum, count] = seen[tooth.fdi()];
    if (count > least_seen_area * square(density_)) result.crown_places[tooth] = sum / count / density_;
  }
  return result;
}

}  // namespace palatrace
