#include "ui/panels/patient_bar.hpp"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>

#include "ui/panels/widgets.hpp"
#include "ui/presentation/findings.hpp"

namespace palatrace {
namespace {

QLineEdit* field(const char* object_name, const QString& placeholder, int width) {
  auto* edit = new QLineEdit;
  edit->setObjectName(object_name);
  edit->setPlaceholderText(placeholder);
  edit->setMaxLength(200);
  edit->setFixedWidth(width);
  return edit;
}

QVBoxLayout* captioned(QLabel* caption, QWidget* content) {
  content->setAccessibleName(caption->text());
  auto* column = new QVBoxLayout;
  column->setSpacing(2);
  column->addWidget(caption);
  column->addWidget(content);
  column->addStretch();
  return column;
}

std::size_t index_of(Stage stage, const Case& patient_case) {
  return stage == Stage::pre ? patient_case.pre_index : patient_case.post_index;
}

}  // namespace

PatientBar::PatientBar(CaseModel& model, QAction* export_report)
    : model_(model),
      name_(field("patient_name", tr("Name"), 210)),
      id_(field("patient_id", tr("Record number"), 120)),
      interval_(plain_label({})),
      synthetic_(plain_label(tr("Synthetic data, not a patient"), "badge")),
      state_(plain_label({})),
      banner_(new QFrame),
      warning_(paragraph()),
      swap_(push_button(tr("Swap the scans"), "swap_scans")) {
  setObjectName("patient_bar");
  interval_->setObjectName("interval");
  interval_->setMinimumHeight(name_->sizeHint().height());
  synthetic_->setObjectName("synthetic_mark");
  state_->setObjectName("case_state");
  banner_->setObjectName("banner");
  warning_->setObjectName("warning");
  QPushButton* correct = push_button(tr("Correct"), "correct_button");
  correct->setIcon(icon("brush"));
  correct->setToolTip(tr("Fix numbers, borders, the fit or the axes (Ctrl+E)"));
  connect(correct, &QPushButton::clicked, &model, &CaseModel::begin_correcting);
  QPushButton* report = push_button(tr("Report…"), "report_button", "primary");

  auto* row = new QHBoxLayout;
  row->setContentsMargins(16, 6, 16, 8);
  row->setSpacing(12);
  row->addLayout(captioned(plain_label(tr("Patient"), "small"), name_));
  row->addLayout(captioned(plain_label(tr("ID"), "small"), id_));
  row->addLayout(scan_fields(Stage::pre));
  row->addLayout(scan_fields(Stage::post));
  row->addLayout(captioned(plain_label(tr("Interval"), "small"), interval_));
  row->addStretch();
  for (QWidget* widget : std::initializer_list<QWidget*>{synthetic_, state_, correct, report})
    row->addWidget(widget, 0, Qt::AlignVCenter);
  auto* banner_row = new QHBoxLayout(banner_);
  banner_row->setContentsMargins(16, 5, 16, 5);
  banner_row->addWidget(warning_, 1);
  banner_row->addWidget(swap_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(row);
  layout->addWidget(banner_);

  connect(name_, &QLineEdit::textEdited, this, [this](const QString& text) {
    model_.edit_details([&](Case& edited) { edited.patient_name = text.trimmed().toStdString(); });
  });
  connect(id_, &QLineEdit::textEdited, this, [this](const QString& text) {
    model_.edit_details([&](Case& edited) { edited.patient_id = text.trimmed().toStdString(); });
  });
  connect(swap_, &QPushButton::clicked, &model, &CaseModel::swap_scans);
  connect(report, &QPushButton::clicked, export_report, &QAction::trigger);
  connect(export_report, &QAction::enabledChanged, report, &QPushButton::setEnabled);
  connect(&model, &CaseModel::analysis_changed, this, &PatientBar::load_fields);
  connect(&model, &CaseModel::details_changed, this, &PatientBar::show_state);
  connect(&model, &CaseModel::presentation_changed, this, &PatientBar::show_state);
}

QLayout* PatientBar::scan_fields(Stage stage) {
  ScanFields& fields = scans_[stage];
  fields = {plain_label({}, "small"), new QComboBox,
            field(stage == Stage::pre ? "pre_date" : "post_date", tr("YYYY-MM-DD"), 160)};
  fields.choice->setObjectName(stage == Stage::pre ? "pre_scan" : "post_scan");
  fields.choice->setFixedWidth(fields.date->width());
  QVBoxLayout* column = captioned(fields.caption, fields.date);
  column->insertWidget(1, fields.choice);
  fields.date->setAccessibleName(stage == Stage::pre ? tr("Pre-treatment date") : tr("Post-treatment date"));
  connect(fields.date, &QLineEdit::textEdited, this, [this, stage](const QString& text) {
    model_.edit_details(
        [&](Case& edited) { edited.timepoints.at(index_of(stage, edited)).date = date_from_text(text); });
  });
  connect(fields.date, &QLineEdit::editingFinished, this, &PatientBar::show_state);
  connect(fields.choice, &QComboBox::activated, this, [this, stage](int chosen) {
    const Case& shown = model_.patient_case();
    const auto index = static_cast<std::size_t>(chosen);
    if (index == index_of(stage, shown)) return;
    load_fields();  // The choice only stands once its analysis has succeeded.
    if (index == shown.pre_index || index == shown.post_index) {
      model_.swap_scans();
    } else {
      model_.compare_between(stage == Stage::pre ? index : shown.pre_index,
                             stage == Stage::post ? index : shown.post_index);
    }
  });
  return column;
}

void PatientBar::load_fields() {
  if (!model_.has_case()) return;
  const Case& shown = model_.patient_case();
  name_->setText(QString::fromStdString(shown.patient_name));
  id_->setText(QString::fromStdString(shown.patient_id));
  for (const auto& [stage, fields] : scans_) {
    const Timepoint& timepoint = shown.timepoints.at(index_of(stage, shown));
    const QString file_name = QString::fromStdString(timepoint.scan->file_name);
    const QString caption = (stage == Stage::pre ? tr("Pre · %1") : tr("Post · %1")).arg(file_name);
    fields.caption->setText(QFontMetrics(text_font(12)).elidedText(caption, Qt::ElideMiddle, fields.date->width()));
    fields.caption->setToolTip(plain_tooltip(file_name));
    fields.date->setText(to_qt(date_text(timepoint.date)));
    fields.choice->clear();
    for (const Timepoint& each : shown.timepoints) {
      fields.choice->addItem(
          QString("%1. %2").arg(fields.choice->count() + 1).arg(QString::fromStdString(each.scan->file_name)));
    }
    fields.choice->setCurrentIndex(static_cast<int>(index_of(stage, shown)));
    fields.choice->setVisible(shown.timepoints.size() > 2);
  }
}

void PatientBar::show_state() {
  if (!model_.has_case()) return;
  const Case& shown = model_.patient_case();
  const QString interval = interval_text(shown);
  interval_->setText(interval.isEmpty() ? "–" : interval);
  synthetic_->setVisible(shown.synthetic);
  state_->setText(shown.approval ? tr("Approved") : tr("Draft"));
  state_->setToolTip(
      plain_tooltip(shown.approval ? approval_text(*shown.approval) : tr("Approve the case under Notes.")));
  set_role(*state_, shown.approval ? "good_badge" : "quiet_badge");
  for (const auto& [stage, fields] : scans_) {
    set_role(*fields.date, fields.date->text().isEmpty() || date_from_text(fields.date->text()) ? "" : "invalid");
  }
  QStringList warnings = warnings_about(shown, model_.preferences().report.numbering);
  if (dates_reversed(shown))
    warnings.prepend(
        tr("The post-treatment date is before the pre-treatment date. Correct a date, or swap the scans."));
  warning_->setText(warnings.join(' '));
  swap_->setVisible(dates_reversed(shown));
  banner_->setVisible(!warnings.isEmpty());
}

}  // namespace palatrace
