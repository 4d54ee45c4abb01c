#pragma once

#include <QRectF>

#include "ui/presentation/movement_table.hpp"

class QPainter;

namespace palatrace {

/// The pre-treatment scan compared with each other scan, by that scan's index. A scan
/// that cannot be measured is left out, and a case of two scans has no course.
using Course = std::map<std::size_t, Comparison>;

Course course_of(const Case& patient_case, const Progress& progress = {});

/// One tooth at one scan, relative to the pre-treatment scan.
struct CoursePoint {
  std::size_t scan_index;
  double place;                ///< From 0 to 1: by date when every scan has one, and evenly otherwise.
  std::vector<double> values;  ///< The six clinical components. Empty when the tooth was not measured there.
  bool doubtful = false;
};

/// In order of `place`.
std::vector<CoursePoint> course_points(const Case& patient_case, const Course& course, Tooth tooth,
                                       const ReportOptions& options);

/// The three translations, or the three angles. `draw_course_key` names their lines.
void draw_course_chart(QPainter& painter, const QRectF& box, const std::vector<CoursePoint>& points, bool angles,
                       const Theme& theme);
void draw_course_key(QPainter& painter, const QRectF& box, bool angles, const Theme& theme);
QString course_caption();

}  // namespace palatrace
