#include "ui/panels/tooth_chart.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/panels/widgets.hpp"

namespace palatrace {
namespace {

constexpr int caption_width = 34;
constexpr int slot_width = 29;
constexpr int midline_gap = 6;
constexpr int slot_height = 23;

}  // namespace

ToothChart::ToothChart(CaseModel& model) : model_(model) {
  setObjectName("tooth_chart");
  setAccessibleName(tr("Tooth chart"));
  setFixedSize(caption_width + 16 * slot_width + midline_gap, 2 * slot_height);
  connect(&model, &CaseModel::presentation_changed, this, [this] { update(); });
  connect(&model, &CaseModel::selection_changed, this, [this] { update(); });
}

QRectF ToothChart::place_of(Stage stage, Tooth tooth) const {
  const int left = caption_width + tooth.slot() * slot_width + (tooth.side() == Side::left ? midline_gap : 0);
  return QRectF(left, stage == Stage::pre ? 0 : slot_height, slot_width, slot_height).adjusted(1, 1.5, -1, -1.5);
}

std::vector<ToothChart::Entry> ToothChart::entries() const {
  std::vector<Entry> result;
  if (!model_.has_case()) return result;
  const Comparison& comparison = model_.comparison();
  for (const Stage stage : {Stage::pre, Stage::post}) {
    const Timepoint& timepoint = stage == Stage::pre ? model_.patient_case().pre() : model_.patient_case().post();
    for (const auto& [tooth, crown] : (stage == Stage::pre ? comparison.pre_arch : comparison.post_arch).crowns) {
      Entry entry{tooth, stage, place_of(stage, tooth), {}};
      if (!result.empty() && result.back().box == entry.box) {  // A primary tooth beside its successor.
        result.back().box.setRight(entry.box.center().x());
        entry.box.setLeft(entry.box.center().x());
      }
      if (comparison.teeth.contains(tooth)) entry.doubt = from_core(comparison.teeth.at(tooth).reason);
      const auto& confidence = timepoint.segmentation->confidence;
      if (confidence.contains(tooth) && confidence.at(tooth).doubtful())
        entry.doubt += ' ' + tr("The model is unsure of this tooth's number.");
      result.push_back(entry);
    }
  }
  return result;
}

std::optional<ToothChart::Entry> ToothChart::entry_at(const QPointF& point) const {
  for (const Entry& entry : entries()) {
    if (entry.box.contains(point)) return entry;
  }
  return std::nullopt;
}

bool ToothChart::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const std::optional<Entry> entry = entry_at(help->pos());
  const QString text =
      entry ? tooth_title(entry->tooth, model_.preferences().report.numbering) + ". " + entry->doubt : QString();
  QToolTip::showText(help->globalPos(), plain_tooltip(text), this);
  return true;
}

void ToothChart::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = model_.preferences().theme();
  const Numbering numbering = model_.preferences().report.numbering;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(text_font(12));
  for (const Stage stage : {Stage::pre, Stage::post}) {
    painter.setPen(theme.muted);
    painter.drawText(QRect(0, stage == Stage::pre ? 0 : slot_height, caption_width, slot_height), Qt::AlignVCenter,
                     stage == Stage::pre ? tr("Pre") : tr("Post"));
    painter.setPen(QPen(theme.border, 1, Qt::DashLine));
    for (const Tooth tooth : all_teeth()) {
      if (!tooth.is_primary()) painter.drawRoundedRect(place_of(stage, tooth).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    }
  }
  for (const Entry& entry : entries()) {
    const bool selected = entry.tooth == model_.selected();
    const QColor fill = mixed(entry.stage == Stage::pre ? colours::pre_crown : colours::post_crown, theme.panel, 0.55);
    painter.setPen(entry.doubt.isEmpty() ? QPen(Qt::NoPen) : QPen(theme.caution, 2));
    painter.setBrush(selected ? theme.accent : fill);
    painter.drawRoundedRect(entry.box, 5, 5);
    painter.setFont(text_font(numbering == Numbering::palmer || entry.box.width() < 20 ? 10 : 12, QFont::Medium));
    painter.setPen(selected ? theme.on_accent : theme.text);
    painter.drawText(entry.box, Qt::AlignCenter | Qt::TextDontClip, number_text(entry.tooth, numbering));
  }
}

void ToothChart::mousePressEvent(QMouseEvent* event) {
  model_.select(entry_at(event->position()).transform([](const Entry& entry) { return entry.tooth; }));
}

}  // namespace palatrace
