#include "ui/panels/start_page.hpp"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QProgressBar>
#include <QRegularExpression>

#include "ui/model/job_runner.hpp"
#include "ui/model/preferences.hpp"
#include "ui/panels/dialogs.hpp"
#include "ui/panels/widgets.hpp"

namespace palatrace {
namespace {

QStringList local_files(const QMimeData& dropped) {
  QStringList paths;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

QVBoxLayout* centred_column(QWidget& page, int width) {
  auto* content = new QWidget;
  content->setFixedWidth(width);
  (new QVBoxLayout(&page))->addWidget(content, 0, Qt::AlignCenter);
  auto* column = new QVBoxLayout(content);
  column->setSpacing(14);
  return column;
}

}  // namespace

DropZone::DropZone(const QString& title, const char* object_name)
    : picture_(new QLabel), hint_(plain_label({}, "muted")) {
  setObjectName(object_name);
  setAccessibleName(title);
  setCursor(Qt::PointingHandCursor);
  auto* layout = new QVBoxLayout(this);
  layout->addStretch();
  for (QLabel* label : {picture_, plain_label(title, "heading"), hint_}) layout->addWidget(label, 0, Qt::AlignHCenter);
  layout->addStretch();
  set_path({});
  connect(this, &QPushButton::clicked, this, [this, title] {
    if (const QString chosen = ask_scan_path(this, title); !chosen.isEmpty()) set_path(chosen);
  });
}

void DropZone::set_path(const QString& path) {
  path_ = path;
  picture_->setPixmap(palatrace::icon(path.isEmpty() ? "scan" : "check").pixmap(36));
  hint_->setText(path.isEmpty() ? tr("Drop a PLY, STL or OBJ file, or click")
                                : fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, 280));
  setToolTip(plain_tooltip(path));
  set_role(*this, path.isEmpty() ? "empty_zone" : "filled_zone");
  Q_EMIT changed();
}

StartPage::StartPage()
    : pre_(new DropZone(tr("Pre-treatment scan"), "pre_zone")),
      post_(new DropZone(tr("Post-treatment scan"), "post_zone")),
      recent_(new QVBoxLayout) {
  setObjectName("start_page");
  setAcceptDrops(true);
  auto* logo = new QLabel;
  logo->setPixmap(icon("palatrace").pixmap(56));
  QPushButton* swap = push_button({}, "swap_zones");
  swap->setIcon(icon("swap"));
  swap->setToolTip(tr("Swap the scans"));
  QPushButton* analyse = push_button(tr("Analyse"), "analyse", "primary");
  analyse->setEnabled(false);
  analyse->setMinimumWidth(140);
  QPushButton* open = push_button(tr("Open a case…"), "open_case_button");
  QPushButton* demo = push_button(tr("Try the demo"), "demo_button");

  QPushButton* label = push_button(tr("Label one scan…"), "label_scan_button");
  connect(label, &QPushButton::clicked, this, &StartPage::single_scan_chosen);

  auto* zones = new QHBoxLayout;
  zones->addWidget(pre_, 1);
  zones->addWidget(swap);
  zones->addWidget(post_, 1);
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(open);
  buttons->addWidget(label);
  buttons->addWidget(demo);
  buttons->addStretch();
  buttons->addWidget(analyse);
  recent_->setSpacing(0);
  QVBoxLayout* column = centred_column(*this, 760);
  column->addWidget(logo, 0, Qt::AlignHCenter);
  column->addWidget(plain_label("Palatrace", "title"), 0, Qt::AlignHCenter);
  column->addWidget(plain_label(tr("Tooth movement between two upper-jaw scans, superimposed on the palate."), "muted"),
                    0, Qt::AlignHCenter);
  column->addSpacing(8);
  column->addLayout(zones);
  column->addLayout(buttons);
  column->addLayout(recent_);
  column->addWidget(
      plain_label(tr("Scans never leave this computer. Palatrace is not a certified medical device."), "small"), 0,
      Qt::AlignHCenter);

  for (DropZone* zone : {pre_, post_}) {
    connect(zone, &DropZone::changed, this,
            [this, analyse] { analyse->setEnabled(!pre_->path().isEmpty() && !post_->path().isEmpty()); });
  }
  connect(swap, &QPushButton::clicked, this, [this] {
    const QString was_pre = pre_->path();
    pre_->set_path(post_->path());
    post_->set_path(was_pre);
  });
  connect(analyse, &QPushButton::clicked, this, [this] { Q_EMIT scans_chosen(pre_->path(), post_->path()); });
  connect(open, &QPushButton::clicked, this, [this] { Q_EMIT case_chosen({}); });
  connect(demo, &QPushButton::clicked, this, &StartPage::demo_chosen);
  show_recent_cases();
}

void StartPage::clear() {
  pre_->set_path({});
  post_->set_path({});
}

void StartPage::show_recent_cases() {
  while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(0)}) item->widget()->deleteLater();
  const QStringList paths = recent_cases();
  if (!paths.isEmpty()) recent_->addWidget(plain_label(tr("Recent cases"), "section"));
  for (const QString& path : paths) {
    QPushButton* button = push_button(QFileInfo(path).completeBaseName().replace('&', "&&"), "recent_case", "link");
    button->setIcon(icon("report"));
    button->setToolTip(plain_tooltip(path));
    connect(button, &QPushButton::clicked, this, [this, path] { Q_EMIT case_chosen(path); });
    recent_->addWidget(button);
  }
}

void StartPage::dragEnterEvent(QDragEnterEvent* event) {
  const qsizetype count = local_files(*event->mimeData()).size();
  event->setDropAction(Qt::CopyAction);  // A move would let the file manager delete the scan.
  event->setAccepted(count == 1 || count == 2);
}

void StartPage::dropEvent(QDropEvent* event) {
  QStringList paths = local_files(*event->mimeData());
  event->setDropAction(Qt::CopyAction);
  if (paths.size() == 2) {
    // File managers sort "post" before "pre". The user still sees the order before anything is analysed.
    const QRegularExpression later("post|after|final", QRegularExpression::CaseInsensitiveOption);
    if (QFileInfo(paths[0]).fileName().contains(later)) paths.swapItemsAt(0, 1);
    pre_->set_path(paths[0]);
    post_->set_path(paths[1]);
  } else if (paths.size() == 1 && paths[0].endsWith(".palatrace")) {
    Q_EMIT case_chosen(paths[0]);
  } else if (paths.size() == 1) {
    (event->position().x() < width() / 2.0 ? pre_ : post_)->set_path(paths[0]);
  }
}

ProgressPage::ProgressPage(JobRunner& jobs) {
  setObjectName("progress_page");
  QLabel* title = plain_label({}, "heading");
  auto* bar = new QProgressBar;
  bar->setObjectName("progress");
  bar->setTextVisible(false);
  QPushButton* cancel = push_button(tr("Cancel"), "cancel");
  cancel->setShortcut(Qt::Key_Escape);
  QVBoxLayout* column = centred_column(*this, 420);
  column->addWidget(title, 0, Qt::AlignHCenter);
  column->addWidget(bar);
  column->addWidget(cancel, 0, Qt::AlignHCenter);
  connect(&jobs, &JobRunner::started, this, [title, bar](const QString& text) {
    title->setText(text);
    bar->setValue(0);
  });
  connect(&jobs, &JobRunner::progressed, this, [bar](int percent) { bar->setValue(std::max(bar->value(), percent)); });
  connect(cancel, &QPushButton::clicked, &jobs, &JobRunner::cancel);
}

}  // namespace palatrace
