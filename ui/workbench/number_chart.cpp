#include "ui/workbench/number_chart.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "ui/workbench/face_image.hpp"

namespace palatrace {
namespace {

constexpr int slot_width = 34;
constexpr int midline_gap = 8;
constexpr int slot_height = 25;

std::optional<Tooth> number_under(const QPointF& point) {
  for (const Tooth tooth : all_teeth()) {
    if (number_place(tooth).adjusted(-2, -2, 2, 2).contains(point)) return tooth;
  }
  return std::nullopt;
}

}  // namespace

QRectF number_place(Tooth tooth) {
  return QRectF(tooth.slot() * slot_width + (tooth.side() == Side::left ? midline_gap : 0),
                tooth.is_primary() ? slot_height : 0, slot_width, slot_height)
      .adjusted(1.5, 1.5, -1.5, -1.5);
}

NumberChart::NumberChart(Workbench& bench) : bench_(bench) {
  setObjectName("number_chart");
  setAccessibleName(tr("Tooth numbers"));
  setToolTip(
      tr("Click a number to select it, or drag it onto the right one. Framed: to be checked. Struck out: missing."));
  setFixedSize(16 * slot_width + midline_gap, 2 * slot_height);
  connect(&bench, &Workbench::changed, this, [this] { update(); });
}

void NumberChart::paintEvent(QPaintEvent* /*event*/) {
  const CaseModel& model = bench_.model();
  if (!model.correcting()) return;
  const Theme& theme = model.preferences().theme();
  const Draft& draft = bench_.shown(bench_.scan());
  const std::set<Tooth> present = teeth_in(draft.labels());
  const std::vector<Doubt> queue = bench_.queue();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Tooth tooth : all_teeth()) {
    const bool selected = tooth == model.selected();
    const bool is_there = present.contains(tooth);
    const bool in_doubt = std::ranges::any_of(
        queue, [&](const Doubt& doubt) { return doubt.scan == bench_.scan() && doubt.tooth == tooth; });
    painter.setPen(tooth == dragged_to_ || selected ? QPen(theme.accent, 2)
                   : in_doubt                       ? QPen(theme.caution, 2)
                                                    : QPen(theme.border, 1, is_there ? Qt::NoPen : Qt::DashLine));
    painter.setBrush(!is_there ? theme.panel : selected ? theme.accent : crown_tint(tooth));
    painter.drawRoundedRect(number_place(tooth), 5, 5);
    QFont font = text_font(12, is_there ? QFont::Medium : QFont::Normal);
    font.setStrikeOut(draft.corrections.notes.missing.contains(tooth));
    painter.setFont(font);
    painter.setPen(!is_there ? theme.faint : selected ? theme.on_accent : light_theme.text);
    painter.drawText(number_place(tooth), Qt::AlignCenter, number_text(tooth, model.preferences().report.numbering));
  }
}

void NumberChart::mousePressEvent(QMouseEvent* event) {
  pressed_ = event->button() == Qt::LeftButton ? number_under(event->position()) : std::nullopt;
}

void NumberChart::mouseMoveEvent(QMouseEvent* event) {
  dragged_to_ = pressed_ ? number_under(event->position()) : std::nullopt;
  update();
}

void NumberChart::mouseReleaseEvent(QMouseEvent* event) {
  dragged_to_.reset();
  update();
  const std::optional<Tooth> from = std::exchange(pressed_, std::nullopt);
  const std::optional<Tooth> to = number_under(event->position());
  if (!from || !to) return;
  if (from == to) {
    bench_.click_number(*to);
  } else {
    bench_.renumber(*from, *to);
  }
}

}  // namespace palatrace
