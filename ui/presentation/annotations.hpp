#pragma once

#include "ui/presentation/report_options.hpp"
#include "ui/presentation/scene.hpp"
#include "ui/presentation/wording.hpp"

class QPainter;

namespace palatrace {

/// At true size, the arrow of a small movement would be shorter than its own head.
int arrow_magnification(const Comparison& comparison);
void draw_arrow(QPainter& painter, const QPointF& from, const QPointF& to, const QColor& colour, double width);

void draw_tag(QPainter& painter, const QPointF& centre, const QString& text, const QColor& fill, const QColor& ink,
              const Theme& theme);
/// The patient's R and L, in the corners of `area`.
void draw_side_marks(QPainter& painter, const Mat3& view, const QRectF& area, const Theme& theme);

/// Draws over a picture of the scans, in the window and in the report.
struct Annotator {
  QPainter& painter;
  Projection projection;
  const Comparison& comparison;
  const CaseGeometry& geometry;
  const ReportOptions& options;
  const Theme& theme;

  void side_marks() const { draw_side_marks(painter, projection.view_from_jaw, projection.area, theme); }
  /// Numbers the teeth of one scan, or of both, and tells where each number was put.
  std::map<Tooth, QRectF> tooth_numbers(std::optional<Stage> stage, std::optional<Tooth> selected) const;
  void movement_arrows() const;
  void tooth_axes(Tooth tooth) const;
  void measure_lines(Stage stage, ArchMeasure measure) const;
  void tag(const QPointF& centre, const QString& text, const QColor& fill, const QColor& ink) const {
    draw_tag(painter, centre, text, fill, ink, theme);
  }
};

/// Explains a scene's colours, centred in a strip `legend_height` high, and its arrows if it has any.
void draw_legend(QPainter& painter, const QRectF& strip, const Scene& scene, std::optional<int> magnification,
                 const Theme& theme);
inline constexpr int legend_height = 44;

}  // namespace palatrace
