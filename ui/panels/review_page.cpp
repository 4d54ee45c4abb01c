#include "ui/panels/review_page.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QSettings>
#include <QSlider>
#include <QToolButton>

#include "ui/panels/patient_bar.hpp"
#include "ui/panels/side_panel.hpp"
#include "ui/panels/table_panel.hpp"
#include "ui/panels/tooth_chart.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/viewer/viewer.hpp"

namespace palatrace {
namespace {

constexpr int slider_steps = 200;
constexpr int animation_ms = 2500;
constexpr int table_width = 476;
constexpr int table_margin = 10;
constexpr int collapsed_table_height = 52;
constexpr int least_two_pane_width = 800;

}  // namespace

ReviewPage::ReviewPage(CaseModel& model, QMenu& view_menu, QAction* export_report) : model_(model) {
  setObjectName("review_page");
  viewer_ = new Viewer(model);
  auto* column = new QVBoxLayout;
  stage_ = new QGridLayout;
  column->addWidget(mode_bar(view_menu));
  column->addLayout(stage_, 1);
  column->addWidget(control_bar(view_menu));

  view_menu.addSeparator();
  collapse_ = toggle(view_menu, "collapse_table", tr("Collapse the table"), Qt::CTRL | Qt::Key_T,
                     tr("Collapse or expand the table"));
  dock_ = toggle(view_menu, "dock", tr("Dock the table"), Qt::CTRL | Qt::Key_D,
                 tr("Put the table beside the view, or over it"));
  table_ = new TablePanel(model);
  table_->add_buttons(collapse_, dock_);
  auto* side = new SidePanel(model, modes_->actions().at(static_cast<int>(ViewMode::reference)));
  auto* body = new QHBoxLayout;
  body->addWidget(side);
  body->addLayout(column, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(new PatientBar(model, export_report));
  layout->addLayout(body, 1);

  stage_->addWidget(viewer_, 0, 0);
  stage_->setColumnStretch(0, 1);

  for (QAction* action : {collapse_, dock_}) {
    action->setChecked(QSettings().value(action->objectName()).toBool());
    connect(action, &QAction::toggled, this, &ReviewPage::place_table);
    connect(action, &QAction::triggered, this, [this, action](bool checked) {
      QSettings().setValue(action->objectName(), checked);
      collapsed_for_room_ = false;
    });
  }
  place_table();
  enter_mode();
  connect(side, &SidePanel::painting_requested, this, &ReviewPage::painting_requested);
  connect(side, &SidePanel::measure_changed, this, [this, side] { viewer_->set_measure(side->measure()); });
  connect(&model, &CaseModel::analysis_changed, this, [this] {
    if (!model_.modified()) {  // Another case, not a new analysis of this one.
      modes_->actions().front()->trigger();
      views_->actions().front()->trigger();
    }
    show_mode();
  });
  auto* deselect = new QAction(this);
  deselect->setShortcut(Qt::Key_Escape);
  addAction(deselect);
  connect(deselect, &QAction::triggered, this, [this] {
    ruler_->setChecked(false);
    model_.select(std::nullopt);
  });
}

QAction* ReviewPage::toggle(QMenu& menu, const char* name, const QString& text, const QKeySequence& shortcut,
                            const QString& tip) {
  QAction* action = menu.addAction(text, shortcut);
  action->setObjectName(name);
  action->setCheckable(true);
  action->setIconVisibleInMenu(false);
  action->setIcon(icon(name));
  action->setToolTip(QString("%1 (%2)").arg(tip, shortcut.toString(QKeySequence::NativeText)));
  return action;
}

QWidget* ReviewPage::mode_bar(QMenu& view_menu) {
  QHBoxLayout* row = new_bar("mode_bar");
  modes_ = new QActionGroup(this);
  const auto add_mode = [&](const char* name, const QString& text, const QString& tip) {  // In the order of ViewMode.
    const QKeySequence shortcut(QString("Ctrl+%1").arg(modes_->actions().size() + 1));
    row->addWidget(button_for(modes_->addAction(toggle(view_menu, name, text, shortcut, tip))));
  };
  add_mode("overlay", tr("Overlay"), tr("Both scans superimposed"));
  add_mode("side_by_side", tr("Side by side"), tr("Each scan alone, with linked cameras"));
  add_mode("animation", tr("Animation"), tr("The crowns move from pre to post. The path and the gum are illustrative"));
  add_mode("distance", tr("Distance map"),
           tr("How far the post-treatment surface lies from the pre-treatment surface"));
  add_mode("reference", tr("Superimposition"), tr("The region that the scans rest on, and how well they agree there"));
  add_mode("section", tr("Section"), tr("Both outlines in a plane that you move"));
  modes_->actions().front()->setChecked(true);
  connect(modes_, &QActionGroup::triggered, this, &ReviewPage::enter_mode);

  view_menu.addSeparator();
  QAction* labels =
      toggle(view_menu, "labels", tr("Labels"), Qt::CTRL | Qt::Key_L, tr("Tooth numbers and movement arrows"));
  labels->setChecked(true);
  ruler_ =
      toggle(view_menu, "ruler", tr("Ruler"), Qt::CTRL | Qt::Key_R, tr("The straight distance between two points"));
  connect(labels, &QAction::toggled, viewer_, &Viewer::set_labelled);
  connect(ruler_, &QAction::toggled, viewer_, &Viewer::set_ruler);
  QAction* colour = toggle(view_menu, "scan_colour", tr("Scan colour"), Qt::CTRL | Qt::Key_K,
                           tr("The scanner's own colours, where the files have them"));
  connect(colour, &QAction::toggled, viewer_, &Viewer::set_scan_colour);
  connect(&model_, &CaseModel::analysis_changed, this, [this, colour] {
    const auto& geometry = model_.geometry();
    colour->setChecked(false);
    colour->setEnabled(geometry && !(geometry->pre.scan_colours.empty() && geometry->post.scan_colours.empty()));
  });
  row->addStretch();
  row->addWidget(button_for(colour));
  row->addWidget(button_for(labels));
  row->addWidget(button_for(ruler_));
  return row->parentWidget();
}

QWidget* ReviewPage::control_bar(QMenu& view_menu) {
  QHBoxLayout* row = new_bar("control_bar");
  view_menu.addSeparator();
  views_ = new QActionGroup(this);
  for (const ViewChoice& choice : view_choices()) {
    QAction* action = views_->addAction(toggle(view_menu, choice.name, choice.text, choice.key, choice.tip));
    connect(action, &QAction::triggered, this, [this, view = choice.view] { viewer_->look_from(view); });
    row->addWidget(button_for(action, Qt::ToolButtonTextOnly));
  }
  connect(viewer_, &Viewer::orbited, this, [this] {
    for (QAction* action : views_->actions()) action->setChecked(false);
  });

  play_ = new QToolButton;
  play_->setObjectName("play");
  play_->setCheckable(true);
  play_->setIcon(icon("play"));
  play_->setToolTip(tr("Play or pause"));
  plane_ = new QComboBox;
  plane_->setObjectName("section_plane");
  plane_->addItems({tr("Sagittal"), tr("Transverse")});
  slider_ = new QSlider(Qt::Horizontal);
  slider_->setObjectName("slider");
  slider_->setRange(0, slider_steps);
  slider_->setMaximumWidth(220);
  slider_start_ = plain_label(tr("Pre"), "small");
  slider_end_ = plain_label(tr("Post"), "small");
  row->addSpacing(12);
  for (QWidget* widget : std::initializer_list<QWidget*>{play_, plane_, slider_start_, slider_, slider_end_})
    row->addWidget(widget, widget == slider_ ? 4 : 0);
  row->addSpacing(12);
  row->addStretch(1);
  row->addWidget(new ToothChart(model_));

  connect(slider_, &QSlider::valueChanged, this, &ReviewPage::show_mode);
  connect(slider_, &QSlider::sliderPressed, this, [this] { play_->setChecked(false); });
  connect(plane_, &QComboBox::currentIndexChanged, this, &ReviewPage::show_mode);
  connect(play_, &QToolButton::toggled, this, [this](bool playing) {
    play_->setIcon(icon(playing ? "pause" : "play"));
    if (playing && slider_->value() == slider_steps) slider_->setValue(0);
    if (playing) {
      animation_.setStartValue(slider_->value());
      animation_.setDuration(animation_ms * (slider_steps - slider_->value()) / slider_steps);
      animation_.start();
    } else {
      animation_.stop();
    }
  });
  animation_.setTargetObject(slider_);
  animation_.setPropertyName("value");
  animation_.setEndValue(slider_steps);
  connect(&animation_, &QPropertyAnimation::finished, this, [this] { play_->setChecked(false); });
  return row->parentWidget();
}

ViewMode ReviewPage::mode() const { return static_cast<ViewMode>(modes_->actions().indexOf(modes_->checkedAction())); }

void ReviewPage::enter_mode() {
  const bool animated = mode() == ViewMode::animation;
  const bool blended = animated || mode() == ViewMode::overlay;
  play_->setChecked(false);
  slider_->setValue(animated ? 0 : slider_steps / 2);
  slider_->setVisible(blended || mode() == ViewMode::section);
  slider_start_->setVisible(blended);
  slider_end_->setVisible(blended);
  plane_->setVisible(mode() == ViewMode::section);
  play_->setVisible(animated);
  play_->setChecked(animated);
  const bool needs_room = (mode() == ViewMode::side_by_side || mode() == ViewMode::section) &&
                          stage_->geometry().width() - table_width < least_two_pane_width;
  if (needs_room ? !collapse_->isChecked() : collapsed_for_room_) {
    collapsed_for_room_ = needs_room;
    collapse_->setChecked(needs_room);
  }
  // What the animation shows between the scans was never measured.
  ruler_->setEnabled(!animated);
  if (animated) ruler_->setChecked(false);
  show_mode();
}

void ReviewPage::show_mode() {
  viewer_->set_mode(mode(), static_cast<double>(slider_->value()) / slider_steps,
                    static_cast<SectionPlane>(plane_->currentIndex()));
}

void ReviewPage::place_table() {
  const bool collapsed = collapse_->isChecked();
  const bool docked = dock_->isChecked() && !collapsed;
  collapse_->setIcon(icon(collapsed ? "down" : "up"));
  stage_->removeWidget(table_);
  set_role(*table_, docked ? "docked" : "floating");
  table_->setFixedWidth(collapsed ? 200 : table_width + 2 * table_margin);
  stage_->addWidget(table_, 0, docked ? 1 : 0, docked ? Qt::Alignment() : Qt::AlignTop | Qt::AlignRight);
  table_->raise();
  viewer_->set_covered(
      {0, collapsed ? collapsed_table_height : 0, docked || collapsed ? 0 : table_width + table_margin, 0});
}

}  // namespace palatrace
