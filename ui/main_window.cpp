#include "ui/main_window.hpp"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QStackedWidget>

#include "core/base/installation.hpp"
#include "core/case/export_guard.hpp"
#include "core/case/exports.hpp"
#include "core/io/files.hpp"
#include "core/io/mesh_writers.hpp"
#include "ui/panels/dialogs.hpp"
#include "ui/panels/report_preview.hpp"
#include "ui/panels/review_page.hpp"
#include "ui/panels/start_page.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/workbench/workbench_page.hpp"

namespace palatrace {
namespace {

/// Tells the user when `action` fails.
bool succeeds(QWidget* parent, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    show_failure(parent, from_core(error.what()));
    return false;
  }
}

}  // namespace

MainWindow::MainWindow(CaseModel& model, const QString& recovery_folder)
    : model_(model), recovery_(model, recovery_folder), bench_(model) {
  apply_theme(model.preferences().theme());
  pages_ = new QStackedWidget;
  start_page_ = new StartPage;
  progress_page_ = new ProgressPage(model.jobs());
  setWindowIcon(icon("palatrace"));
  add_file_menu();
  add_case_menu();
  view_menu_ = menuBar()->addMenu(tr("&View"));
  auto* review = new ReviewPage(model, *view_menu_, export_actions_.front());
  review_page_ = review;
  correct_menu_ = menuBar()->addMenu(tr("C&orrect"));
  workbench_page_ = new WorkbenchPage(bench_, *correct_menu_, export_scan_);
  add_help_menu();
  for (QWidget* page : std::initializer_list<QWidget*>{start_page_, progress_page_, review_page_, workbench_page_})
    pages_->addWidget(page);
  setCentralWidget(pages_);
  resize(1366, 740);
  restoreGeometry(QSettings().value("window").toByteArray());

  connect(start_page_, &StartPage::scans_chosen, this,
          [this](const QString& pre, const QString& post) { model_.open_scans(to_path(pre), to_path(post)); });
  connect(start_page_, &StartPage::case_chosen, this, &MainWindow::open_case_file);
  connect(start_page_, &StartPage::demo_chosen, &model, &CaseModel::open_demo);
  connect(start_page_, &StartPage::single_scan_chosen, this, [this] { label_scan({}); });
  connect(review, &ReviewPage::painting_requested, this, [this] {
    model_.begin_correcting();
    wants_reference_brush_ = true;
  });
  connect(&model.jobs(), &JobRunner::started, this, [this] { wants_reference_brush_ = false; });
  connect(&model, &CaseModel::correcting_changed, this, [this] {
    if (model_.correcting() && std::exchange(wants_reference_brush_, false))
      findChild<QAction*>("paint_reference")->trigger();
  });
  connect(&model.jobs(), &JobRunner::started, this, &MainWindow::show_state);
  connect(&model.jobs(), &JobRunner::stopped, this, &MainWindow::show_state);
  connect(&model.jobs(), &JobRunner::failed, this, [this](const QString& message) { show_failure(this, message); });
  connect(&model, &CaseModel::details_changed, this, &MainWindow::show_state);
  connect(&model, &CaseModel::presentation_changed, this, [this] { apply_theme(model_.preferences().theme()); });
  connect(&model, &CaseModel::analysis_changed, this, [this] {
    start_page_->clear();
    start_page_->show_recent_cases();
  });
  connect(&model, &CaseModel::refused, this, [this](const QString& message, const Case& attempt) {
    const std::optional<WayOn> way = ask_how_to_go_on(this, message, attempt, model_.preferences().report.numbering);
    if (way && std::holds_alternative<ByHand>(*way)) model_.correct_refused();
    if (way && std::holds_alternative<ComparisonSettings>(*way))
      model_.retry_refused(std::get<ComparisonSettings>(*way));
  });
  connect(&recovery_, &Recovery::failed, this, [this, recovery_folder] {
    show_failure(this, tr("No recovery copy can be written in %1, so a crash would lose your changes. Save the case, "
                          "and check that the disk has room.")
                           .arg(recovery_folder));
  });
  show_state();
}

MainWindow::~MainWindow() { delete workbench_page_; }  // It refers to a member, which goes before the children do.

void MainWindow::label_scan(const QString& path) {
  if (!may_leave_case()) return;
  const QString chosen = path.isEmpty() ? ask_scan_path(this, tr("Label one scan")) : path;
  if (chosen.isEmpty()) return;
  if (const auto labels = ask_first_labels(this)) model_.open_single_scan(to_path(chosen), *labels);
}

bool MainWindow::offer_recovery() {
  return recovery_.offer_abandoned([this](const QDateTime& written) {
    QMessageBox box(QMessageBox::Question, "Palatrace",
                    tr("Palatrace stopped with a case that was not saved. Its last change was on %1.")
                        .arg(written.toString("yyyy-MM-dd HH:mm")),
                    QMessageBox::NoButton, this);
    QPushButton* recover = box.addButton(tr("Recover"), QMessageBox::AcceptRole);
    QPushButton* discard = box.addButton(tr("Discard"), QMessageBox::DestructiveRole);
    box.addButton(tr("Ask next time"), QMessageBox::RejectRole)->setObjectName("later");
    recover->setObjectName("recover");
    discard->setObjectName("discard");
    box.setDefaultButton(recover);
    box.exec();
    return box.clickedButton() == recover   ? Recovery::Choice::recover
           : box.clickedButton() == discard ? Recovery::Choice::discard
                                            : Recovery::Choice::later;
  });
}

QAction* MainWindow::add_action(QMenu& menu, const char* name, const QString& text, const QKeySequence& shortcut,
                                const std::function<void()>& perform) {
  QAction* action = menu.addAction(icon(name), text, shortcut);
  action->setObjectName(name);
  connect(action, &QAction::triggered, this, perform);
  return action;
}

void MainWindow::add_file_menu() {
  QMenu& menu = *menuBar()->addMenu(tr("&File"));
  opening_actions_ << add_action(menu, "new_case", tr("&New case"), QKeySequence::New, [this] {
    if (may_leave_case()) model_.close();
  });
  opening_actions_ << add_action(menu, "open", tr("&Open case…"), QKeySequence::Open, [this] { open_case_file({}); });
  opening_actions_ << add_action(menu, "label_scan", tr("&Label one scan…"), {}, [this] { label_scan({}); });
  opening_actions_ << add_action(menu, "demo", tr("Open the &demo"), {}, [this] {
    if (may_leave_case()) model_.open_demo();
  });
  add_action(menu, "forget_recent", tr("Clear recent cases"), {}, [this] {
    forget_recent_cases();
    start_page_->show_recent_cases();
  });
  menu.addSeparator();
  saving_actions_ << add_action(menu, "save", tr("&Save case"), QKeySequence::Save, [this] { save(false); });
  saving_actions_ << add_action(menu, "save_as", tr("Save case &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                                [this] { save(true); });
  menu.addSeparator();
  export_actions_ << add_action(menu, "report", tr("Export PDF &report…"), QKeySequence::Print,
                                [this] { preview_report(); });
  export_actions_ << add_action(menu, "export_csv", tr("Export &CSV…"), {}, [this] {
    export_file(this, tr("CSV table"), "csv",
                [this] { return movement_csv(model_.patient_case(), model_.preferences().report.numbering); });
  });
  export_actions_ << add_action(menu, "export_json", tr("Export &JSON…"), {}, [this] {
    export_file(this, tr("JSON data"), "json", [this] { return movement_json(model_.patient_case()); });
  });
  export_scan_ = add_action(menu, "export_scan", tr("Export la&belled scan…"), {}, [this] {
    export_file(this, tr("Labelled scan"), "ply", [this] {
      const Timepoint& timepoint = model_.patient_case().timepoints.at(bench_.scan());
      return ply_bytes(labelled_original(*timepoint.scan, timepoint.segmentation->labels));
    });
  });
  menu.addSeparator();
  add_action(menu, "preferences", tr("&Preferences…"), Qt::CTRL | Qt::Key_Comma, [this] {
    if (const auto chosen = ask_preferences(this, model_.preferences())) model_.set_preferences(*chosen);
  });
  add_action(menu, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::add_case_menu() {
  QMenu& menu = *menuBar()->addMenu(tr("&Case"));
  case_actions_ << add_action(menu, "correct", tr("&Correct"), Qt::CTRL | Qt::Key_E,
                              [this] { model_.begin_correcting(); });
  case_actions_ << add_action(menu, "swap", tr("&Swap pre and post"), {}, [this] { model_.swap_scans(); });
  add_scan_ = add_action(menu, "scan", tr("&Add a later scan…"), {}, [this] {
    if (const QString path = ask_scan_path(this, tr("Add a later scan")); !path.isEmpty())
      model_.add_scan(to_path(path));
  });
}

void MainWindow::add_help_menu() {
  QMenu& menu = *menuBar()->addMenu(tr("&Help"));
  add_action(menu, "mouse_help", tr("&Using the 3D view"), QKeySequence::HelpContents, [this] {
    QMessageBox::about(this, tr("Using the 3D view"),
                       tr("Drag to turn the arch.\nDrag with the right button, or with Shift, to move it.\nScroll to "
                          "zoom.\nClick a tooth to select it, and press Escape to let it go.\n\nWhile correcting, hold "
                          "Ctrl to turn the scan with any tool, and Shift to erase."));
  });
  add_action(menu, "about", tr("&About Palatrace"), {}, [this] {
    QMessageBox::about(this, tr("About Palatrace"),
                       tr("Palatrace %1\nOrthodontic tooth movement from upper-jaw scans.\n\nFree software under the "
                          "MIT licence. Not a certified medical device.")
                           .arg(to_qt(program_version())));
  });
}

void MainWindow::show_state() {
  const bool busy = model_.jobs().busy();
  const bool reviewing = !busy && model_.has_case();
  const bool correcting = !busy && model_.correcting();
  pages_->setCurrentWidget(busy         ? progress_page_
                           : reviewing  ? review_page_
                           : correcting ? workbench_page_
                                        : start_page_);
  for (QAction* action : saving_actions_ + QList{add_scan_}) action->setEnabled(reviewing || correcting);
  export_scan_->setEnabled(correcting);
  correct_menu_->menuAction()->setVisible(correcting);
  for (QAction* action : opening_actions_) action->setEnabled(!busy);
  for (QAction* action : case_actions_) action->setEnabled(reviewing);
  for (QAction* action : export_actions_) action->setEnabled(reviewing && !dates_reversed(model_.patient_case()));
  view_menu_->menuAction()->setEnabled(reviewing);
  view_menu_->menuAction()->setVisible(!correcting);
  // The title is seen in task bars and window lists, so it never names the patient.
  setWindowTitle(model_.patient_case().synthetic ? tr("Palatrace: synthetic data[*]") : "Palatrace[*]");
  setWindowModified(model_.modified());
}

bool MainWindow::may_leave_case() {
  if (!model_.modified()) return true;
  QMessageBox box(QMessageBox::Question, "Palatrace", tr("This case has changes that are not saved."),
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
  box.setDefaultButton(QMessageBox::Save);
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

void MainWindow::closeEvent(QCloseEvent* event) {
  model_.jobs().cancel();
  event->setAccepted(may_leave_case());
  if (event->isAccepted()) recovery_.forget();
  QSettings().setValue("window", saveGeometry());
}

void MainWindow::open_case_file(const QString& path) {
  if (!may_leave_case()) return;
  const QString chosen = path.isEmpty() ? ask_case_path(this) : path;
  if (!chosen.isEmpty()) model_.open_file(to_path(chosen));
}

bool MainWindow::save(bool ask_for_path) {
  const std::filesystem::path path = ask_for_path || model_.file().empty()
                                         ? to_path(ask_save_path(this, tr("Palatrace case"), "palatrace"))
                                         : model_.file();
  return !path.empty() && succeeds(this, [&] { model_.save(path); });
}

bool MainWindow::export_file(QWidget* parent, const QString& kind, const QString& suffix,
                             const std::function<std::string()>& contents) {
  const std::filesystem::path path = to_path(ask_save_path(parent, kind, suffix));
  return !path.empty() && succeeds(parent, [&] {
    check_export_path(path, model_.patient_case());
    write_file(path, contents());
  });
}

void MainWindow::preview_report() {
  model_.jobs().start(tr("Preparing the report"),
                      [this, comparison = model_.patient_case().comparison,
                       geometry = model_.geometry()](const Progress& progress) -> JobRunner::Completion {
                        return [this, pictures = render_pictures(*comparison, *geometry, progress)] {
                          succeeds(this, [&] {
                            ReportPreview preview(model_, pictures, this);
                            connect(&preview, &ReportPreview::save_requested, this, [&] {
                              if (export_file(&preview, tr("PDF report"), "pdf", [&] { return preview.pdf(); }))
                                preview.accept();
                            });
                            preview.exec();
                          });
                        };
                      });
}

}  // namespace palatrace
