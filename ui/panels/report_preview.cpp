#include "ui/panels/report_preview.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QScrollArea>

#include "ui/panels/widgets.hpp"

namespace palatrace {
namespace {

constexpr int page_width = 800;

}  // namespace

ReportPreview::ReportPreview(const CaseModel& model, ReportPictures pictures, QWidget* parent)
    : QDialog(parent), model_(model), pictures_(std::move(pictures)), options_(model.preferences().report) {
  setObjectName("report_preview");
  setWindowTitle(tr("Report preview"));
  resize(page_width + 80, parent->height() - 40);
  auto* sheets = new QWidget;
  pages_ = new QVBoxLayout(sheets);
  pages_->setSpacing(14);
  auto* scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setWidget(sheets);
  auto* paper = new QComboBox;
  paper->addItems({tr("A4"), tr("Letter")});
  paper->setCurrentIndex(static_cast<int>(options_.paper));
  auto* anonymous = new QCheckBox(tr("De-identified"));
  anonymous->setObjectName("deidentified");
  anonymous->setToolTip(tr("Leaves out the name, ID, dates, notes, approver and file names."));
  QPushButton* close = push_button(tr("Close"), "close_preview");
  QPushButton* save = push_button(tr("Save PDF…"), "save_pdf", "primary");

  auto* row = new QHBoxLayout;
  row->setSpacing(10);
  row->addWidget(paper);
  row->addWidget(anonymous, 1);
  row->addWidget(close);
  row->addWidget(save);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(scroller);
  layout->addLayout(row);
  save->setDefault(true);

  connect(paper, &QComboBox::currentIndexChanged, this, [this](int index) {
    options_.paper = static_cast<Paper>(index);
    lay_out();
  });
  connect(anonymous, &QCheckBox::toggled, this, [this](bool checked) {
    options_.deidentified = checked;
    lay_out();
  });
  connect(close, &QPushButton::clicked, this, &QDialog::reject);
  connect(save, &QPushButton::clicked, this, &ReportPreview::save_requested);
  lay_out();
}

void ReportPreview::lay_out() {
  report_ = std::make_unique<Report>(model_.patient_case(), model_.geometry(), pictures_, options_);
  while (const std::unique_ptr<QLayoutItem> item{pages_->takeAt(0)}) delete item->widget();
  const double ratio = parentWidget()->devicePixelRatioF();
  for (int page = 0; page < report_->page_count(); ++page) {
    QPixmap pixmap = QPixmap::fromImage(report_->page_image(page, qRound(page_width * ratio)));
    pixmap.setDevicePixelRatio(ratio);
    auto* sheet = new QLabel;
    sheet->setPixmap(pixmap);
    pages_->addWidget(sheet, 0, Qt::AlignHCenter);
  }
}

}  // namespace palatrace
