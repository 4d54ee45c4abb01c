#pragma once

#include <QRectF>

#include "ui/presentation/case_geometry.hpp"

namespace palatrace {

enum class ViewMode { overlay, side_by_side, animation, distance, reference, section };
enum class StandardView { occlusal, front, right, left };

/// Rows: the screen's right, its up, and toward the viewer. Always a rotation, so that nothing is ever mirrored.
Mat3 view_from_jaw(StandardView view);

/// How the mouse moves every camera.
Mat3 turned_by_drag(const Mat3& view, const QPointF& step);
double zoomed_by_wheel(double zoom, int wheel_eighths_deg);

/// One light, fixed to the camera, for the window and the report.
namespace lighting {
inline constexpr double ambient = 0.38;
inline constexpr double diffuse = 0.64;
inline constexpr double shininess = 40;
constexpr double specular(Label label) { return is_tooth(label) ? 0.22 : 0.06; }
inline Vec3 toward_light() { return Vec3(-0.2, 0.35, 1).normalized(); }
}  // namespace lighting

/// An orthographic view of the jaw frame on a painter's plane.
struct Projection {
  Mat3 view_from_jaw;
  Vec3 focus_mm;
  QRectF area;  ///< The focus is drawn at its centre.
  double pixels_per_mm;

  [[nodiscard]] Vec3 toward_viewer() const { return view_from_jaw.row(2); }
  [[nodiscard]] QPointF project(const Vec3& point_mm) const;
  /// The point in the plane of the focus.
  [[nodiscard]] Vec3 unproject(const QPointF& point) const;
};

/// Fits the arch and its tooth numbers into `area`.
Projection framing(const CaseGeometry& geometry, const Mat3& rotation, const QRectF& area);

/// What is drawn of the two scans, for the window and the report alike.
struct Scene {
  ViewMode mode = ViewMode::overlay;
  double blend = 0.5;  ///< From pre-treatment at 0 to post-treatment at 1: the overlay's fade, or the animation's time.
  std::optional<Tooth> selected;
  bool scan_colour = false;  ///< The scanner's own colours, in place of the labels'.

  [[nodiscard]] bool is_mapped() const { return mode == ViewMode::distance || mode == ViewMode::reference; }
  /// The one scan that a map shows.
  [[nodiscard]] std::optional<Stage> mapped_stage() const {
    return is_mapped() ? std::optional(mode == ViewMode::reference ? Stage::pre : Stage::post) : std::nullopt;
  }
  /// Side by side, pane 0 holds the pre-treatment scan and pane 1 the other.
  [[nodiscard]] int pane_of(Stage stage) const {
    return mode == ViewMode::side_by_side && stage == Stage::post ? 1 : 0;
  }
  [[nodiscard]] double opacity(Stage stage) const;
  [[nodiscard]] double opacity(Stage stage, Label label, const Comparison& comparison) const;
  [[nodiscard]] QColor colour(Stage stage, Label label, const Comparison& comparison) const;
};

struct SurfaceHit {
  Stage stage;
  RayHit ray;
  Label label;
  Vec3 point_mm;
};

/// The nearest surface under a point of a pane, among the scans that are mostly opaque there.
std::optional<SurfaceHit> surface_at(const CaseGeometry& geometry, const Scene& scene, int pane,
                                     const Projection& projection, const QPointF& point);

/// The same for points that lie side by side.
std::vector<std::optional<SurfaceHit>> surfaces_at(const CaseGeometry& geometry, const Scene& scene, int pane,
                                                   const Projection& projection, std::span<const QPointF> points);

}  // namespace palatrace
