#include "ui/panels/table_panel.hpp"

#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTableWidget>
#include <QToolButton>

#include "ui/panels/widgets.hpp"

namespace palatrace {
namespace {

/// A grey or doubtful value must look so in the selected row too.
class KeepColourDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    if (option->state & QStyle::State_Selected) option->backgroundBrush = option->palette.highlight();
    option->state &= ~(QStyle::State_Selected | QStyle::State_HasFocus | QStyle::State_MouseOver);
  }
};

}  // namespace

TablePanel::TablePanel(CaseModel& model, const QString& name_prefix)
    : model_(model),
      heading_(new QHBoxLayout),
      frame_(new QComboBox),
      point_(new QComboBox),
      table_(row_table("movement_table", 22)),
      footer_(paragraph({}, "small")) {
  setObjectName("table_panel");
  frame_->setObjectName("frame");
  frame_->addItems({tr("Tooth axes"), tr("Jaw axes"), tr("Origin-based")});
  frame_->setToolTip(tr("Tooth axes follow the arch at each tooth. Jaw axes show anchorage loss and expansion."));
  point_->setObjectName("reference_point");
  point_->addItems({tr("Crown centre"), tr("Edge or cusp")});
  point_->setToolTip(tr("The point of each crown whose translation is given."));
  table_->setItemDelegate(new KeepColourDelegate(table_));
  table_->setAccessibleName(tr("Tooth movement"));
  footer_->setObjectName("table_footer");
  footer_->setMinimumHeight(46);
  footer_->setAlignment(Qt::AlignTop);

  for (QObject* part : std::initializer_list<QObject*>{frame_, point_, table_, footer_})
    part->setObjectName(name_prefix + part->objectName());

  heading_->setSpacing(4);
  heading_->addWidget(plain_label(tr("Movement"), "heading"), 1);
  heading_->addWidget(frame_);
  heading_->addWidget(point_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 8, 12, 6);
  layout->addLayout(heading_);
  layout->addWidget(table_, 1);
  layout->addWidget(footer_);

  const auto choose = [this] {
    Preferences preferences = model_.preferences();
    preferences.frame = static_cast<Frame>(frame_->currentIndex());
    preferences.report.reference_point = static_cast<ReferencePoint>(point_->currentIndex());
    model_.set_preferences(preferences);
  };
  connect(frame_, &QComboBox::activated, this, choose);
  connect(point_, &QComboBox::activated, this, choose);
  connect(table_, &QTableWidget::itemSelectionChanged, this, [this] {
    const QList<QTableWidgetItem*> items = table_->selectedItems();
    model_.select(items.isEmpty() ? std::nullopt : std::optional(values_.rows.at(items.front()->row()).tooth));
  });
  connect(&model, &CaseModel::presentation_changed, this, &TablePanel::show_values);
  connect(&model, &CaseModel::numbers_changed, this, &TablePanel::show_values);
  connect(&model, &CaseModel::selection_changed, this, &TablePanel::show_selection);
}

void TablePanel::add_buttons(QAction* collapse, QAction* dock) {
  for (QAction* action : {dock, collapse}) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    heading_->addWidget(button);
  }
  connect(collapse, &QAction::toggled, this, [this](bool collapsed) {
    for (QWidget* part : std::initializer_list<QWidget*>{frame_, point_, table_, footer_}) part->setVisible(!collapsed);
  });
}

void TablePanel::show_values() {
  const QSignalBlocker blocker(table_);
  const Preferences& preferences = model_.preferences();
  values_ =
      model_.numbers() ? movement_table(model_.comparison(), preferences.report, preferences.frame) : MovementTable{};
  frame_->setCurrentIndex(static_cast<int>(preferences.frame));
  point_->setCurrentIndex(static_cast<int>(preferences.report.reference_point));
  point_->setEnabled(preferences.frame != Frame::origin);

  table_->clear();
  table_->clearSpans();
  table_->setRowCount(static_cast<int>(values_.rows.size()));
  table_->setColumnCount(static_cast<int>(values_.columns.size()) + 1);
  table_->setHorizontalHeaderItem(
      0, new QTableWidgetItem(tr("Tooth") + '\n' + numbering_name(preferences.report.numbering)));
  table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
  table_->setColumnWidth(0, 52);
  int index = 0;
  for (const TableColumn& column : values_.columns) {
    auto* item = new QTableWidgetItem(column.heading());
    item->setToolTip(plain_tooltip(column.term.definition));
    table_->setHorizontalHeaderItem(++index, item);
  }
  for (int row = 0; row < table_->rowCount(); ++row) show_row(row);
  table_->updateGeometry();
  show_selection();
}

void TablePanel::show_row(int index) {
  const TableRow& row = values_.rows.at(index);
  const Theme& theme = model_.preferences().theme();
  const bool stale = model_.numbers_are_coming();
  int column = 0;
  const auto add = [&](const QString& text, const QColor& colour, QFont::Weight weight) {
    auto* item = new QTableWidgetItem(text);
    item->setTextAlignment(Qt::AlignCenter);
    item->setForeground(stale ? theme.faint : colour);
    QFont font = text_font(13, stale ? QFont::Normal : weight);
    font.setStrikeOut(stale && column > 0);
    item->setFont(font);
    item->setToolTip(plain_tooltip(row.reason));
    table_->setItem(index, column++, item);
    return item;
  };
  add(row.number, row.status == ToothStatus::doubtful ? theme.caution : theme.text, QFont::Medium);
  for (const TableCell& cell : row.cells) {
    const bool relevant = cell.emphasis == Emphasis::relevant;
    QTableWidgetItem* item = add(cell.text, cell_colour(row, cell, theme), relevant ? QFont::Bold : QFont::Normal);
    if (relevant && !stale)
      item->setBackground(row.status == ToothStatus::doubtful ? theme.caution_wash : theme.highlight);
  }
  if (row.cells.empty()) {
    add(row.status_text, row.status == ToothStatus::not_matched ? theme.caution : theme.muted, QFont::Normal);
    table_->setSpan(index, 1, 1, table_->columnCount() - 1);
  }
}

void TablePanel::show_selection() {
  const QSignalBlocker blocker(table_);
  const auto row = std::ranges::find(values_.rows, model_.selected(),
                                     [](const TableRow& each) { return std::optional(each.tooth); });
  if (row == values_.rows.end() || model_.numbers_are_coming()) {
    table_->clearSelection();
    footer_->setText(model_.numbers_are_coming() ? tr("Out of date: these values are from before the last edit.")
                                                 : with_units_bound(values_.key));
    return;
  }
  table_->setCurrentCell(static_cast<int>(row - values_.rows.begin()), 0,
                         QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  QStringList sentences{tr("Tooth %1.").arg(tooth_title(row->tooth, model_.preferences().report.numbering)),
                        row->status_text + '.', row->reason};
  if (const std::optional<ToothMotion>& motion = model_.comparison().teeth.at(row->tooth).motion) {
    sentences << tr("Uncertainty at the crown centre (95%): %1 mm and %2°.")
                     .arg(motion->uncertainty_mm, 0, 'f', 2)
                     .arg(motion->uncertainty_deg, 0, 'f', 1);
  }
  sentences.removeAll(QString());
  footer_->setText(with_units_bound(sentences.join(' ')));
}

}  // namespace palatrace
