#include "ui/panels/course_chart.hpp"

#include <QPainter>

namespace palatrace {
namespace {

constexpr int title_height = 28;
constexpr int chart_height = 140;
constexpr int key_height = 51;
constexpr int part_height = chart_height + key_height + 14;

}  // namespace

CourseChart::CourseChart(CaseModel& model) : model_(model) {
  setFixedHeight(title_height + 2 * part_height);
  for (const auto signal :
       {&CaseModel::presentation_changed, &CaseModel::details_changed, &CaseModel::selection_changed}) {
    connect(&model, signal, this, [this] { update(); });
  }
}

void CourseChart::paintEvent(QPaintEvent* /*event*/) {
  const Preferences& preferences = model_.preferences();
  const std::optional<Tooth> tooth = model_.selected();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(text_font(14, QFont::Medium));
  painter.drawText(rect(),
                   tooth ? tooth_title(*tooth, preferences.report.numbering) : tr("Select a tooth to see its course"));
  if (!tooth) return;
  const std::vector<CoursePoint> points =
      course_points(model_.patient_case(), model_.geometry()->course, *tooth, preferences.report);
  for (const bool angles : {false, true}) {
    const int top = title_height + (angles ? part_height : 0);
    draw_course_chart(painter, QRectF(0, top, width(), chart_height), points, angles, preferences.theme());
    draw_course_key(painter, QRectF(0, top + chart_height, width(), key_height), angles, preferences.theme());
  }
}

}  // namespace palatrace
