#include "ui/workbench/correction_panel.hpp"

#include <QDateTime>
#include <QListWidget>
#include <QToolButton>

#include "ui/panels/widgets.hpp"
#include "ui/presentation/edit_wording.hpp"

namespace palatrace {
namespace {

QWidget* button_grid(const WorkbenchActions& actions, std::initializer_list<const char*> names) {
  auto* box = new QWidget;
  auto* grid = new QGridLayout(box);
  grid->setContentsMargins({});
  grid->setSpacing(4);
  for (int index = 0; const char* name : names) {
    QToolButton* button = button_for(actions[name], Qt::ToolButtonTextOnly);
    button->setProperty("role", "tile");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid->addWidget(button, index / 2, index % 2);
    ++index;
  }
  return box;
}

}  // namespace

CorrectionPanel::CorrectionPanel(Workbench& bench, const WorkbenchActions& actions)
    : bench_(bench), history_(new QListWidget) {
  setObjectName("correction_panel");
  style_as_side_panel(*this);
  addTab(page_of({queue_card(actions), plain_label(tr("Identity"), "heading"),
                  button_grid(actions,
                              {"renumber", "swap_teeth", "shift_mesial", "shift_distal", "merge", "split", "add_crown",
                               "delete_crown", "switch_dentition", "supernumerary", "missing", "carry"}),
                  plain_label(tr("Fit"), "heading"),
                  button_grid(actions, {"paint_mask", "paint_reference", "start_superimposition", "start_crown_fit",
                                        "pair", "clear_matches"}),
                  plain_label(tr("Frames"), "heading"),
                  button_grid(actions, {"axes", "jaw_frame", "paint_trim", "reset_frames"})}),
         tr("Corrections"));
  history_->setObjectName("history");
  history_->setWordWrap(true);
  history_->setFrameShape(QFrame::NoFrame);
  history_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  addTab(page_of({paragraph(tr("Click a step to go back or forward to it."), "small"), history_}, history_),
         tr("History"));
  connect(history_, &QListWidget::itemClicked, this,
          [this](QListWidgetItem* item) { bench_.go_to_step(history_->row(item)); });
  connect(&bench, &Workbench::changed, this, &CorrectionPanel::show_queue);
  for (const auto signal : {&CaseModel::corrected, &CaseModel::correcting_changed, &CaseModel::presentation_changed})
    connect(&bench.model(), signal, this, &CorrectionPanel::show_history);
}

QWidget* CorrectionPanel::queue_card(const WorkbenchActions& actions) {
  auto* card = new QFrame;
  card->setObjectName("queue_card");
  card->setMinimumHeight(128);  // The buttons below must not move from one tooth to the next.
  queue_title_ = plain_label({}, "heading");
  queue_title_->setObjectName("queue_title");
  queue_text_ = paragraph({}, "small");
  queue_text_->setObjectName("queue_text");
  queue_text_->setAlignment(Qt::AlignTop);
  settle_ = push_button({}, "settle_button", "primary");
  alternative_ = push_button({}, "alternative_button");
  auto* top = new QHBoxLayout;
  top->addWidget(queue_title_, 1);
  for (const char* name : {"previous_doubt", "next_doubt"})
    top->addWidget(button_for(actions[name], Qt::ToolButtonIconOnly));
  auto* answers = new QHBoxLayout;
  for (const auto& [button, name] : {std::pair(settle_, "settle_doubt"), std::pair(alternative_, "take_alternative")}) {
    button->setToolTip(actions[name]->toolTip());
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, actions[name], &QAction::trigger);
    answers->addWidget(button);
  }
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(10, 4, 10, 8);
  layout->setSpacing(3);
  layout->addLayout(top);
  layout->addWidget(queue_text_, 1);
  layout->addLayout(answers);
  return card;
}

void CorrectionPanel::show_queue() {
  const CaseModel& model = bench_.model();
  if (!model.correcting()) return;
  const Numbering numbering = model.preferences().report.numbering;
  const std::size_t count = bench_.queue().size();
  const std::optional<Doubt> doubt = bench_.current_doubt();
  const bool is_absent = doubt && doubt->cause == Doubt::Cause::absent;
  queue_title_->setText(count == 0 ? tr("Nothing to check") : tr("To check: %1").arg(count));
  settle_->setVisible(count > 0);
  alternative_->setVisible(is_absent || (doubt && doubt->second_best));
  if (!doubt) {
    queue_text_->setText(
        count == 0 ? tr("Teeth with an unsure number or a poor fit are listed here, and those that only one scan has.")
                   : tr("Teeth with an unsure number or a poor fit, or in one scan only. N goes to the next."));
    settle_->setText(tr("Show the next"));
    return;
  }
  const QString why = is_absent                              ? tr("The other scan has it, and this one does not.")
                      : doubt->cause == Doubt::Cause::number ? tr("The model is unsure of its number.")
                                                             : from_core(doubt->reason);
  queue_text_->setText(tooth_title(doubt->tooth, numbering) + ". " + why);
  settle_->setText(is_absent ? tr("It is missing") : tr("It is right"));
  alternative_->setText(doubt->second_best ? tr("It is %1").arg(number_text(*doubt->second_best, numbering))
                                           : tr("It is there"));
}

void CorrectionPanel::show_history() {
  const Case& shown = bench_.model().patient_case();
  const Preferences& preferences = bench_.model().preferences();
  const auto row_count = static_cast<int>(shown.history.edits.size()) + 1;
  while (history_->count() > row_count) delete history_->takeItem(row_count);
  while (history_->count() < row_count) history_->addItem(tr("Before any edit"));
  for (std::size_t index = 0; const auto& edit : shown.history.edits) {
    QListWidgetItem& item = *history_->item(static_cast<int>(++index));
    item.setText(edit_text(shown, edit->title, preferences.report.numbering));
    item.setToolTip(
        QDateTime::fromSecsSinceEpoch(edit->time.time_since_epoch().count()).toString("yyyy-MM-dd HH:mm:ss"));
    item.setForeground(index <= shown.history.done_count ? preferences.theme().text : preferences.theme().faint);
  }
  history_->setCurrentRow(static_cast<int>(shown.history.done_count));
}

}  // namespace palatrace
