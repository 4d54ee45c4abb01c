#include "ui/presentation/scene.hpp"

#include <algorithm>

#include "ui/presentation/colours.hpp"

namespace palatrace {
namespace {

const ToothResult* result_of(Label label, const Comparison& comparison) {
  const std::optional<Tooth> tooth = tooth_of(label);
  const auto found = tooth ? comparison.teeth.find(*tooth) : comparison.teeth.end();
  return found == comparison.teeth.end() ? nullptr : &found->second;
}

}  // namespace

Mat3 view_from_jaw(StandardView view) {
  if (view == StandardView::occlusal) return Mat3::Identity();
  const Vec3 up(0, 0, -1);
  const Vec3 toward = view == StandardView::front ? Vec3(0, 1, 0) : Vec3(view == StandardView::left ? 1 : -1, 0, 0);
  Mat3 rotation;
  rotation.row(0) = up.cross(toward);
  rotation.row(1) = up;
  rotation.row(2) = toward;
  return rotation;
}

Mat3 turned_by_drag(const Mat3& view, const QPointF& step) {
  constexpr double turn_per_pixel_deg = 0.4;
  return rotation_from_vector(radians(turn_per_pixel_deg) * Vec3(step.y(), step.x(), 0)) * view;
}

double zoomed_by_wheel(double zoom, int wheel_eighths_deg) {
  return std::clamp(zoom * std::pow(1.15, wheel_eighths_deg / 120.0), 0.4, 20.0);
}

QPointF Projection::project(const Vec3& point_mm) const {
  const Vec3 seen_mm = view_from_jaw * (point_mm - focus_mm);
  return area.center() + pixels_per_mm * QPointF(seen_mm.x(), -seen_mm.y());
}

Vec3 Projection::unproject(const QPointF& point) const {
  const QPointF offset_mm = (point - area.center()) / pixels_per_mm;
  return focus_mm + view_from_jaw.transpose() * Vec3(offset_mm.x(), -offset_mm.y(), 0);
}

Projection framing(const CaseGeometry& geometry, const Mat3& rotation, const QRectF& area) {
  constexpr double margin_mm = 13;
  const Vec3 extent_mm = rotation.cwiseAbs() * geometry.arch_box_mm.sizes() + Vec3::Constant(2 * margin_mm);
  return {rotation, geometry.arch_box_mm.center(), area,
          std::max(0.1, std::min(area.width() / extent_mm.x(), area.height() / extent_mm.y()))};
}

double Scene::opacity(Stage stage) const {
  const bool is_pre = stage == Stage::pre;
  if (mode == ViewMode::overlay) return std::min(1.0, 2 * (is_pre ? 1 - blend : blend));
  if (mode == ViewMode::animation || mode == ViewMode::reference) return is_pre ? 1 : 0;
  return mode == ViewMode::distance && is_pre ? 0 : 1;
}

double Scene::opacity(Stage stage, Label label, const Comparison& comparison) const {
  const ToothResult* result = result_of(label, comparison);
  // A crown with no measured path fades from one scan to the other, and never seems to have stayed still.
  if (mode == ViewMode::animation && result && !result->motion) return stage == Stage::pre ? 1 - blend : blend;
  const bool is_seen_through =
      mode == ViewMode::overlay && stage == Stage::pre && result && result->motion && selected == tooth_of(label);
  return opacity(stage) * (is_seen_through && blend > 0 ? 0.6 : 1);
}

QColor Scene::colour(Stage stage, Label label, const Comparison& comparison) const {
  if (!is_tooth(label)) return label == Label::rugae ? colours::rugae : colours::gum;
  const ToothResult* result = result_of(label, comparison);
  if (!result) return colours::unknown;
  const double lateness = mode == ViewMode::animation && result->motion ? blend : stage == Stage::post ? 1 : 0;
  if (selected == tooth_of(label)) return lateness < 0.5 ? colours::pre_strong : colours::post_strong;
  // Through white, since blue and orange mix to mud.
  const QColor crown =
      mixed(colours::white, lateness < 0.5 ? colours::pre_crown : colours::post_crown, std::abs(2 * lateness - 1));
  return selected ? mixed(crown, colours::white, 0.3) : crown;
}

std::optional<SurfaceHit> surface_at(const CaseGeometry& geometry, const Scene& scene, int pane,
                                     const Projection& projection, const QPointF& point) {
  return surfaces_at(geometry, scene, pane, projection, {&point, 1}).front();
}

std::vector<std::optional<SurfaceHit>> surfaces_at(const CaseGeometry& geometry, const Scene& scene, int pane,
                                                   const Projection& projection, std::span<const QPointF> points) {
  constexpr double standoff_mm = 300;
  const Vec3 direction = -projection.toward_viewer();
  std::vector<Vec3> origins_mm;
  origins_mm.reserve(points.size());
  for (const QPointF& point : points) origins_mm.emplace_back(projection.unproject(point) - standoff_mm * direction);
  std::vector<std::optional<SurfaceHit>> nearest(points.size());
  for (const Stage stage : {Stage::pre, Stage::post}) {
    if (scene.pane_of(stage) != pane || scene.opacity(stage) < 0.5) continue;
    const ScanGeometry& scan = geometry.of(stage);
    const auto hits = scan.caster.cast(origins_mm, direction);
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const std::optional<RayHit>& hit = hits[i];
      if (!hit || (nearest[i] && nearest[i]->ray.distance_mm <= hit->distance_mm)) continue;
      nearest[i] =
          SurfaceHit{stage, *hit, scan.surface.labels[hit->face], origins_mm[i] + double{hit->distance_mm} * direction};
    }
  }
  return nearest;
}

}  // namespace palatrace
