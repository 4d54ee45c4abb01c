#include "ui/presentation/course.hpp"

#include <QPainter>
#include <algorithm>

#include "core/case/analysis.hpp"

namespace palatrace {
namespace {

/// Told apart by dashes as well as by colour.
QPen line_pen(std::size_t component, const Theme& theme) {
  const std::array<QPen, 3> pens{QPen(theme.accent, 1.6), QPen(colours::post_strong, 1.6, Qt::DashLine),
                                 QPen(theme.muted, 1.6, Qt::DotLine)};
  return pens.at(component % 3);
}

}  // namespace

Course course_of(const Case& patient_case, const Progress& progress) {
  const std::size_t count = patient_case.timepoints.size();
  if (count < 3) return {};
  Course course{{patient_case.post_index, *patient_case.comparison}};
  const double share = 1.0 / static_cast<double>(count);
  for (std::size_t index = 0; index < count; ++index) {
    if (index == patient_case.pre_index || course.contains(index) || !patient_case.timepoints[index].segmentation)
      continue;
    Case pair = patient_case;
    pair.post_index = index;
    try {
      compare_timepoints(pair,
                         progress.part(share * static_cast<double>(index), share * static_cast<double>(index + 1)));
    } catch (const Error& error) {
      if (error.exit_code() != ExitCode::unmeasurable) throw;
      continue;
    }
    course.emplace(index, *pair.comparison);
  }
  return course;
}

std::vector<CoursePoint> course_points(const Case& patient_case, const Course& course, Tooth tooth,
                                       const ReportOptions& options) {
  const std::vector<Timepoint>& timepoints = patient_case.timepoints;
  const bool all_dated =
      std::ranges::all_of(timepoints, [](const Timepoint& timepoint) { return timepoint.date.has_value(); });
  std::vector<CoursePoint> points;
  for (std::size_t index = 0; index < timepoints.size(); ++index) {
    CoursePoint& point = points.emplace_back(CoursePoint{index, static_cast<double>(index), {}});
    if (all_dated) point.place = *days_between(timepoints.front().date, timepoints[index].date);
    if (index == patient_case.pre_index && patient_case.comparison->pre_arch.crowns.contains(tooth))
      point.values.resize(component_columns().size());
    if (!course.contains(index)) continue;
    for (const TableRow& row : movement_table(course.at(index), options).rows) {
      if (row.tooth != tooth) continue;
      for (const TableCell& cell : row.cells) point.values.push_back(cell.value);
      point.doubtful = row.status == ToothStatus::doubtful;
    }
  }
  std::ranges::stable_sort(points, {}, &CoursePoint::place);
  const double first = points.front().place;
  const double span = std::max(1.0, points.back().place - first);
  for (CoursePoint& point : points) point.place = (point.place - first) / span;
  return points;
}

void draw_course_chart(QPainter& painter, const QRectF& box, const std::vector<CoursePoint>& points, bool angles,
                       const Theme& theme) {
  const std::size_t first = angles ? 3 : 0;
  double largest = 0;
  for (const CoursePoint& point : points) {
    for (std::size_t component = first; component < std::min(first + 3, point.values.size()); ++component)
      largest = std::max(largest, std::abs(point.values[component]));
  }
  const double range = chart_range(largest, angles);
  const QRectF plot = box.adjusted(38, 7, -10, -18);
  const auto at = [&](double place, double value) {
    return QPointF(plot.left() + place * plot.width(), plot.center().y() - value / range * plot.height() / 2);
  };
  painter.setFont(text_font(10));
  for (const double value : {-range, 0.0, range}) {
    painter.setPen(QPen(theme.border, 0.8));
    painter.drawLine(at(0, value), at(1, value));
    painter.setPen(theme.muted);
    const QString tick = value != 0 ? QString::asprintf("%+.0f", value) : angles ? "0°" : Words::tr("0 mm");
    painter.drawText(QRectF(at(0, value) - QPointF(46, 7), QSizeF(40, 14)), Qt::AlignRight | Qt::AlignVCenter, tick);
  }
  for (const CoursePoint& point : points) {
    painter.drawText(QRectF(at(point.place, -range) + QPointF(-15, 3), QSizeF(30, 14)), Qt::AlignCenter,
                     QString::number(point.scan_index + 1));
  }
  for (std::size_t component = first; component < first + 3; ++component) {
    const QPen pen = line_pen(component, theme);
    const CoursePoint* previous = nullptr;
    for (const CoursePoint& point : points) {
      const CoursePoint* from = std::exchange(previous, &point);
      if (point.values.empty()) continue;
      const QPointF here = at(point.place, point.values[component]);
      painter.setPen(pen);
      if (from && !from->values.empty()) painter.drawLine(at(from->place, from->values[component]), here);
      painter.setPen(QPen(pen.color(), 1.2));
      painter.setBrush(point.doubtful ? theme.panel : pen.color());
      painter.drawEllipse(here, 2.4, 2.4);
    }
  }
}

void draw_course_key(QPainter& painter, const QRectF& box, bool angles, const Theme& theme) {
  painter.setFont(text_font(11));
  QRectF line(box.topLeft(), QSizeF(box.width(), box.height() / 3));
  for (std::size_t component = angles ? 3 : 0; component < (angles ? 6U : 3U); ++component) {
    const ComponentColumn& column = component_columns()[component];
    painter.setPen(line_pen(component, theme));
    painter.drawLine(QLineF(line.left(), line.center().y(), line.left() + 28, line.center().y()));
    painter.setPen(theme.text);
    painter.drawText(line.adjusted(38, 0, 0, 0), Qt::AlignVCenter,
                     QString("%1 (+%2, −%3)")
                         .arg(from_core(column.title), QChar(column.positive_letter), QChar(column.negative_letter)));
    line.translate(0, line.height());
  }
}

QString course_caption() {
  return Words::tr(
      "Movement from the pre-treatment scan to each scan, by the scan's number. Hollow: doubtful. No point: not "
      "measured.");
}

}  // namespace palatrace
