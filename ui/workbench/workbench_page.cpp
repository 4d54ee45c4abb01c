#include "ui/workbench/workbench_page.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QSlider>
#include <QTabBar>
#include <QToolButton>

#include "ui/panels/table_panel.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/presentation/edit_wording.hpp"
#include "ui/workbench/correction_panel.hpp"
#include "ui/workbench/number_chart.hpp"
#include "ui/workbench/scan_canvas.hpp"

namespace palatrace {
namespace {

constexpr double size_steps_per_mm = 20;  ///< Of the radius, so that the width that is shown goes in tenths.

}  // namespace

WorkbenchPage::WorkbenchPage(Workbench& bench, QMenu& menu, QAction* export_scan)
    : bench_(bench),
      actions_(new WorkbenchActions(bench, menu, this)),
      canvases_{new ScanCanvas(bench, ScanCanvas::Role::first), new ScanCanvas(bench, ScanCanvas::Role::second)},
      prompt_(paragraph()) {
  setObjectName("workbench_page");
  prompt_->setObjectName("prompt");
  prompt_->setAlignment(Qt::AlignCenter);
  prompt_->setFixedHeight(38);  // A longer text must not move the scan.
  auto* panes = new QHBoxLayout;
  for (ScanCanvas* canvas : canvases_) panes->addWidget(canvas, 1);
  auto* stage = new QVBoxLayout;
  stage->addLayout(panes, 1);
  stage->addWidget(prompt_);
  auto* middle = new QHBoxLayout;
  middle->addLayout(stage, 1);
  middle->addWidget(numbers_column());
  auto* column = new QVBoxLayout;
  column->addWidget(tool_bar());
  column->addLayout(middle, 1);
  column->addWidget(view_bar(menu));
  auto* body = new QHBoxLayout;
  body->addWidget(new CorrectionPanel(bench, *actions_));
  body->addLayout(column, 1);
  menu.addSeparator();
  actions_->add(menu, "finish_correcting", tr("Back to the review"), Qt::CTRL | Qt::Key_E,
                tr("Keep the edits and go back to the review"), [this] { bench_.model().finish_correcting(); });
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(top_bar(export_scan));
  layout->addLayout(body, 1);

  connect(&bench.model(), &CaseModel::correcting_changed, this, &WorkbenchPage::show_case);
  connect(&bench, &Workbench::changed, this, &WorkbenchPage::show_tools);
  connect(&bench.model(), &CaseModel::numbers_changed, this, &WorkbenchPage::show_numbers);
  connect(&bench, &Workbench::refused, this, [this](const QString& reason) {
    prompt_->setText(reason);
    set_role(*prompt_, "refusal");
  });
}

QWidget* WorkbenchPage::top_bar(QAction* export_scan) {
  QHBoxLayout* row = new_bar("workbench_bar");
  row->setContentsMargins(16, 6, 16, 6);
  row->setSpacing(8);
  title_ = plain_label({}, "heading");
  title_->setFixedWidth(282);
  scans_ = new QTabBar;
  scans_->setObjectName("scan_tabs");
  scans_->setDrawBase(false);
  scans_->setFocusPolicy(Qt::NoFocus);
  freshness_ = plain_label({});
  freshness_->setObjectName("freshness");
  QPushButton* save = push_button(tr("Export labelled scan…"), "export_scan_button");
  done_ = push_button(tr("Done"), "done", "primary");
  done_->setMinimumWidth(90);
  done_->setToolTip((*actions_)["finish_correcting"]->toolTip());
  row->addWidget(title_);
  row->addWidget(scans_);
  row->addSpacing(12);
  for (const char* name : {"undo", "redo"}) row->addWidget(button_for((*actions_)[name]));
  row->addStretch();
  for (QWidget* widget : std::initializer_list<QWidget*>{freshness_, save, done_})
    row->addWidget(widget, 0, Qt::AlignVCenter);
  connect(scans_, &QTabBar::tabBarClicked, this, [this](int index) {
    if (index >= 0) bench_.set_scan(index);
  });
  connect(scans_, &QTabBar::currentChanged, this, &WorkbenchPage::show_tools);
  connect(save, &QPushButton::clicked, export_scan, &QAction::trigger);
  connect(done_, &QPushButton::clicked, (*actions_)["finish_correcting"], &QAction::trigger);
  return row->parentWidget();
}

QWidget* WorkbenchPage::tool_bar() {
  QHBoxLayout* row = new_bar("mode_bar");
  for (const char* name : {"select", "brush", "eraser", "lasso", "fill", "smooth", "snap"})
    row->addWidget(button_for((*actions_)[name]));
  layer_ = new QComboBox;
  layer_->setObjectName("layer");
  layer_->addItems({QString(), tr("Rugae"), tr("Mask"), tr("Reference"), tr("Trim")});  // In the order of Layer.
  layer_->setToolTip(tr("What the tools paint"));
  layer_->setFixedWidth(116);
  layer_->setFocusPolicy(Qt::NoFocus);
  size_ = new QSlider(Qt::Horizontal);
  size_->setObjectName("brush_size");
  size_->setRange(qRound(least_brush_radius_mm * size_steps_per_mm),
                  qRound(largest_brush_radius_mm * size_steps_per_mm));
  size_->setFixedWidth(80);
  size_->setToolTip(tr("The width of the brush, on the surface ([ and ])"));
  size_text_ = plain_label({}, "small");
  size_text_->setFixedWidth(52);
  row->addStretch();
  row->addWidget(plain_label(tr("Paint"), "small"));
  row->addSpacing(3);
  row->addWidget(layer_);
  row->addSpacing(8);
  row->addWidget(size_);
  row->addSpacing(3);
  row->addWidget(size_text_);
  row->addWidget(button_for((*actions_)["lock"]));
  connect(layer_, &QComboBox::activated, this, [this](int index) {
    Workbench::Options options = bench_.options();
    options.layer = static_cast<Layer>(index);
    bench_.set_options(options);
  });
  connect(size_, &QSlider::valueChanged, this, [this](int steps) {
    Workbench::Options options = bench_.options();
    options.radius_mm = steps / size_steps_per_mm;
    bench_.set_options(options);
  });
  return row->parentWidget();
}

QWidget* WorkbenchPage::view_bar(QMenu& menu) {
  QHBoxLayout* row = new_bar("control_bar");
  QMenu& view_menu = *menu.addMenu(tr("View"));
  auto* views = new QActionGroup(this);
  for (const ViewChoice& choice : view_choices()) {
    QAction* action = views->addAction(actions_->add(view_menu, (QByteArray("correct_") + choice.name).constData(),
                                                     choice.text, choice.key, choice.tip, [this, view = choice.view] {
                                                       for (ScanCanvas* canvas : canvases_) canvas->look_from(view);
                                                     }));
    action->setCheckable(true);
    row->addWidget(button_for(action, Qt::ToolButtonTextOnly));
  }
  for (ScanCanvas* canvas : canvases_) {
    connect(canvas, &ScanCanvas::orbited, this, [views] {
      for (QAction* action : views->actions()) action->setChecked(false);
    });
  }
  connect(&bench_, &Workbench::framing_requested, this, [this, views](const Vec3& place_mm) {
    views->actions().front()->setChecked(true);
    canvases_[0]->frame_place(place_mm);
  });
  QAction* table = actions_->add(view_menu, "show_table", tr("Table"), Qt::CTRL | Qt::Key_T,
                                 tr("Show or hide the numbers"), [this] { show_tools(); });
  table->setCheckable(true);
  table->setChecked(true);
  row->addSpacing(12);
  row->addWidget(button_for((*actions_)["curvature"]));
  row->addWidget(button_for(table));
  row->addStretch();
  row->addWidget(new NumberChart(bench_));
  return row->parentWidget();
}

QWidget* WorkbenchPage::numbers_column() {
  numbers_ = new QFrame;
  numbers_->setObjectName("numbers_column");
  numbers_->setFixedWidth(484);
  verdict_ = paragraph();
  verdict_->setObjectName("live_verdict");
  verdict_details_ = paragraph({}, "small");
  verdict_details_->setObjectName("live_verdict_details");
  table_ = new TablePanel(bench_.model(), "live_");
  auto* words = new QVBoxLayout;
  words->setContentsMargins(12, 10, 12, 0);
  words->setSpacing(2);
  words->addWidget(verdict_);
  words->addWidget(verdict_details_);
  auto* layout = new QVBoxLayout(numbers_);
  layout->setContentsMargins(1, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(words);
  layout->addWidget(table_, 1);
  layout->addStretch();
  return numbers_;
}

void WorkbenchPage::show_case() {
  if (!bench_.model().correcting()) return;
  const Case& shown = bench_.model().patient_case();
  const bool is_single = shown.timepoints.size() == 1;
  const QString name = to_qt(is_single ? shown.pre().scan->file_name : shown.patient_name);
  title_->setText(QFontMetrics(text_font(14, QFont::Medium))
                      .elidedText(name.isEmpty() ? tr("Correcting") : tr("Correcting · %1").arg(name), Qt::ElideRight,
                                  title_->width() - 8));
  {
    const QSignalBlocker blocker(scans_);
    while (scans_->count() > 0) scans_->removeTab(0);
    for (std::size_t scan = 0; scan < shown.timepoints.size(); ++scan) {
      const Timepoint& timepoint = shown.timepoints[scan];
      const int tab =
          scans_->addTab(scan_name(shown, scan) + (timepoint.date ? " · " + to_qt(date_text(timepoint.date)) : ""));
      scans_->setTabToolTip(tab, plain_tooltip(to_qt(timepoint.scan->file_name)));
    }
  }
  for (QWidget* widget : std::initializer_list<QWidget*>{scans_, freshness_, done_}) widget->setVisible(!is_single);
  for (const char* action : {"finish_correcting", "show_table"}) (*actions_)[action]->setEnabled(!is_single);
  (*actions_)["correct_occlusal_view"]->trigger();
  canvases_[0]->setFocus();
  show_tools();
  show_numbers();
}

void WorkbenchPage::show_tools() {
  const CaseModel& model = bench_.model();
  if (!model.correcting()) return;
  const Workbench::Options& options = bench_.options();
  const QSignalBlocker scans_blocker(scans_);
  const QSignalBlocker size_blocker(size_);
  scans_->setCurrentIndex(static_cast<int>(bench_.scan()));
  layer_->setItemText(0, model.selected()
                             ? tr("Tooth %1").arg(number_text(*model.selected(), model.preferences().report.numbering))
                             : tr("Tooth"));
  layer_->setCurrentIndex(std::to_underlying(options.layer));
  size_->setValue(qRound(options.radius_mm * size_steps_per_mm));
  size_text_->setText(tr("%1 mm").arg(2 * options.radius_mm, 0, 'f', 1));
  prompt_->setText(bench_.prompt());
  set_role(*prompt_, "");
  canvases_[1]->setVisible(bench_.uses_both_scans());
  numbers_->setVisible(!bench_.uses_both_scans() && model.patient_case().timepoints.size() > 1 &&
                       (*actions_)["show_table"]->isChecked());
}

void WorkbenchPage::show_numbers() {
  const CaseModel& model = bench_.model();
  if (!model.correcting()) return;
  const Comparison* numbers = model.numbers();
  const bool updating = model.numbers_are_coming();
  freshness_->setText(updating ? tr("Updating the numbers…") : numbers ? tr("Numbers up to date") : tr("No numbers"));
  set_role(*freshness_, updating || !numbers ? "badge" : "quiet_badge");
  table_->setVisible(numbers != nullptr);
  verdict_->setText(numbers    ? verdict_name(numbers->superimposition.verdict)
                    : updating ? tr("Measuring…")
                               : tr("The scans cannot be measured yet"));
  set_role(*verdict_,
           updating ? "muted" : verdict_role(numbers ? numbers->superimposition.verdict : Verdict::unreliable));
  verdict_details_->setText(
      numbers ? reference_text(model.patient_case().settings, model.preferences().report.numbering) + ". " +
                    with_units_bound(superimposition_sentences(numbers->superimposition).front())
              : model.numbers_problem());
}

}  // namespace palatrace
