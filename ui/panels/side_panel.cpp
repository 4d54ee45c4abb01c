#include "ui/panels/side_panel.hpp"

#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <QTableWidget>

#include "core/case/analysis.hpp"
#include "ui/panels/course_chart.hpp"
#include "ui/panels/dialogs.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/presentation/findings.hpp"

namespace palatrace {
namespace {

constexpr int arch_tab = 1;
constexpr int course_tab = 3;

/// One paragraph for each sentence, none of which is read as markup.
void show_sentences(QLabel& label, const QStringList& sentences) {
  QString markup;
  for (const QString& sentence : sentences)
    markup += "<p style='margin: 0 0 6px 0'>" + with_units_bound(sentence).toHtmlEscaped() + "</p>";
  label.setTextFormat(Qt::RichText);
  label.setText(markup);
}

}  // namespace

SidePanel::SidePanel(CaseModel& model, QAction* check_superimposition) : model_(model) {
  setObjectName("side_panel");
  style_as_side_panel(*this);
  addTab(summary_page(check_superimposition), tr("Summary"));
  addTab(arch_page(), tr("Arch"));
  addTab(notes_page(), tr("Notes"));
  addTab(page_of({new CourseChart(model), paragraph(course_caption(), "small")}), tr("Course"));
  connect(this, &QTabWidget::currentChanged, this, &SidePanel::measure_changed);
  connect(&model, &CaseModel::presentation_changed, this, &SidePanel::show_analysis);
  connect(&model, &CaseModel::details_changed, this, &SidePanel::show_approval);
  connect(&model, &CaseModel::analysis_changed, this, [this] {
    const QSignalBlocker blocker(notes_);
    notes_->setPlainText(QString::fromStdString(model_.patient_case().notes));
  });
}

std::optional<ArchMeasure> SidePanel::measure() const {
  if (currentIndex() != arch_tab || measure_table_->currentRow() < 0) return std::nullopt;
  return measures_.at(measure_table_->currentRow()).measure;
}

QWidget* SidePanel::summary_page(QAction* check_superimposition) {
  verdict_ = paragraph();
  verdict_->setObjectName("verdict");
  verdict_details_ = paragraph({}, "small");
  reference_ = new QComboBox;
  reference_->setObjectName("reference");
  reference_->setToolTip(tr("What the two scans are superimposed on. Every movement is relative to it."));
  QPushButton* check = push_button(tr("Check the superimposition"), "check_superimposition");
  findings_ = paragraph();
  findings_->setObjectName("findings");
  connect(check, &QPushButton::clicked, check_superimposition, &QAction::trigger);
  connect(reference_, &QComboBox::activated, this,
          [this] { choose_reference(static_cast<Reference>(reference_->currentData().toInt())); });
  return page_of(
      {verdict_, verdict_details_, reference_, check, plain_label(tr("Main findings"), "section"), findings_});
}

QWidget* SidePanel::arch_page() {
  measure_table_ = row_table("arch_measures", 28);
  measure_table_->setColumnCount(4);
  measure_table_->setHorizontalHeaderLabels({tr("mm"), tr("Pre"), tr("Post"), tr("Change")});
  measure_table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  measure_definition_ = paragraph({}, "small");
  connect(measure_table_, &QTableWidget::currentCellChanged, this, [this](int row) {
    measure_definition_->setText(row < 0 ? QString() : measures_.at(row).term.definition);
    Q_EMIT measure_changed();
  });
  return page_of(
      {plain_label(tr("Arch measures"), "heading"), measure_table_, measure_definition_,
       paragraph(
           tr("The chosen measure is drawn on the arch. A dash: a tooth or the palate that defines it is missing."),
           "small")});
}

QWidget* SidePanel::notes_page() {
  notes_ = new QPlainTextEdit;
  notes_->setObjectName("notes");
  notes_->setTabChangesFocus(true);
  notes_->setPlaceholderText(tr("Printed in the report"));
  approver_ = new QLineEdit;
  approver_->setObjectName("approver");
  approver_->setMaxLength(100);
  approver_->setPlaceholderText(tr("Your name"));
  approve_ = push_button(tr("Approve"), "approve", "primary");
  approval_ = paragraph({}, "small");
  connect(notes_, &QPlainTextEdit::textChanged, this, [this] {
    model_.edit_details([this](Case& edited) { edited.notes = notes_->toPlainText().toStdString(); });
  });
  connect(approver_, &QLineEdit::textChanged, this, &SidePanel::show_approval);
  connect(approve_, &QPushButton::clicked, this, [this] { model_.approve(approver_->text().trimmed()); });
  return page_of({plain_label(tr("Notes"), "heading"), notes_, plain_label(tr("Approval"), "section"), approval_,
                  approver_, approve_},
                 notes_);
}

void SidePanel::choose_reference(Reference reference) {
  ComparisonSettings settings = model_.patient_case().settings;
  reference_->setCurrentIndex(
      reference_->findData(static_cast<int>(settings.reference)));  // Until the analysis succeeds.
  if (reference == Reference::teeth) {
    settings.reference_teeth = ask_reference_teeth(this, model_.patient_case(), model_.preferences().report.numbering);
    if (settings.reference_teeth.empty()) return;
  } else if (reference == Reference::painted && painted_region(model_.patient_case()).empty()) {
    Q_EMIT painting_requested();
    return;
  } else if (reference == settings.reference) {
    return;
  }
  settings.reference = reference;
  model_.edit_and_reanalyse([settings](Case& edited) { edited.settings = settings; });
}

void SidePanel::show_analysis() {
  if (!model_.has_case()) return;
  const Case& shown = model_.patient_case();
  const Superimposition& superimposition = model_.comparison().superimposition;
  verdict_->setText(verdict_name(superimposition.verdict));
  set_role(*verdict_, verdict_role(superimposition.verdict));
  show_sentences(*verdict_details_, superimposition_sentences(superimposition) + scan_notices(shown));
  reference_->clear();
  reference_->addItem(tr("On the medial rugae and vault"), static_cast<int>(Reference::palate));
  reference_->addItem(tr("On the whole rugae patch"), static_cast<int>(Reference::whole_rugae));
  reference_->addItem(tr("On chosen teeth…"), static_cast<int>(Reference::teeth));
  reference_->addItem(painted_region(shown).empty() ? tr("On a region that you paint…") : tr("On the painted region"),
                      static_cast<int>(Reference::painted));
  reference_->setCurrentIndex(reference_->findData(static_cast<int>(shown.settings.reference)));
  setTabVisible(course_tab, !model_.geometry()->course.empty());
  show_measures();
  show_sentences(*findings_, main_findings(model_.comparison(), measures_, model_.preferences().report) +
                                 numbering_doubts(shown, model_.preferences().report.numbering));
}

void SidePanel::show_measures() {
  measures_ = measure_rows(model_.geometry()->pre.measures, model_.geometry()->post.measures);
  measure_table_->setRowCount(static_cast<int>(measures_.size()));
  for (int row = 0; row < measure_table_->rowCount(); ++row) {
    const MeasureRow& values = measures_[row];
    int column = 0;
    for (const QString& text : {values.term.name, values.pre, values.post, values.change}) {
      auto* item = new QTableWidgetItem(text);
      item->setFont(text_font(12));
      item->setToolTip(plain_tooltip(values.term.definition));
      if (column > 0) item->setTextAlignment(Qt::AlignCenter);
      measure_table_->setItem(row, column++, item);
    }
  }
  measure_table_->setFixedHeight(measure_table_->horizontalHeader()->sizeHint().height() +
                                 measure_table_->verticalHeader()->length() + 4);
  if (measure_table_->currentRow() < 0) measure_table_->selectRow(0);
}

void SidePanel::show_approval() {
  if (!model_.has_case()) return;
  const Case& shown = model_.patient_case();
  approval_->setText(shown.approval ? approval_text(*shown.approval) + ". " + tr("Any edit returns the case to draft.")
                                    : tr("The report is marked DRAFT until the case is approved."));
  approve_->setEnabled(!shown.approval && !dates_reversed(shown) && !approver_->text().trimmed().isEmpty());
}

}  // namespace palatrace
