#include "ui/panels/widgets.hpp"

#include <QApplication>
#include <QFile>
#include <QHeaderView>
#include <QScrollArea>
#include <QStyle>
#include <QTabWidget>
#include <QTableWidget>
#include <QToolButton>

#include "ui/presentation/scene.hpp"
#include "ui/presentation/wording.hpp"

namespace palatrace {
namespace {

/// Fonts differ in width from one computer to the next, and a cut heading could be misread.
void fit_headings(QHeaderView& header) {
  const auto fits = [&header](const QFont& font) {
    for (int column = 0; column < header.count(); ++column) {
      const QString heading = header.model()->headerData(column, Qt::Horizontal).toString();
      if (QFontMetrics(font).size(0, heading).width() + 2 > header.sectionSize(column)) return false;
    }
    return true;
  };
  QFont font = header.font();
  font.setPixelSize(11);
  while (font.pixelSize() > 9 && !fits(font)) font.setPixelSize(font.pixelSize() - 1);
  header.setFont(font);
  header.viewport()->setFont(font);  // It paints the headings, and under a style sheet inherits no font.
}

}  // namespace

void apply_theme(const Theme& theme) {
  QPalette palette(theme.panel, theme.window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, theme.faint);
  }
  palette.setColor(QPalette::Base, theme.panel);
  palette.setColor(QPalette::Highlight, theme.accent_wash);
  palette.setColor(QPalette::Accent, theme.accent);
  palette.setColor(QPalette::PlaceholderText, theme.faint);

  QFile file(":/style.qss");
  if (!file.open(QFile::ReadOnly)) throw Error("The program's style sheet is missing. Install Palatrace again.");
  QString sheet = QString::fromUtf8(file.readAll());
  const std::initializer_list<std::pair<const char*, QColor>> tokens{
      {"window", theme.window},       {"panel", theme.panel},
      {"canvas", theme.canvas},       {"border", theme.border},
      {"text", theme.text},           {"muted", theme.muted},
      {"faint", theme.faint},         {"accent", theme.accent},
      {"on_accent", theme.on_accent}, {"accent_wash", theme.accent_wash},
      {"highlight", theme.highlight}, {"good", theme.good},
      {"caution", theme.caution},     {"caution_wash", theme.caution_wash},
      {"danger", theme.danger}};
  for (const auto& [name, colour] : tokens) sheet.replace(QString("@%1@").arg(name), colour.name());
  const QString applied = qApp->property("theme_sheet").toString();
  if (sheet == applied) return;
  if (applied.isEmpty()) QApplication::setStyle("Fusion");
  qApp->setProperty("theme_sheet", sheet);
  QApplication::setFont(text_font(13));
  QApplication::setPalette(palette);
  qApp->setStyleSheet(sheet);
}

QIcon icon(const QString& name) {
  const QString path = ":/icons/" + name + ".svg";
  return QFile::exists(path) ? QIcon(path) : QIcon();
}

QLabel* plain_label(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("role", role);
  return label;
}

QLabel* paragraph(const QString& text, const char* role) {
  QLabel* label = plain_label(text, role);
  label->setWordWrap(true);
  return label;
}

QPushButton* push_button(const QString& text, const char* object_name, const char* role) {
  auto* button = new QPushButton(text);
  button->setObjectName(object_name);
  button->setProperty("role", role);
  return button;
}

void set_role(QWidget& widget, const char* role) {
  widget.setProperty("role", role);
  widget.style()->unpolish(&widget);
  widget.style()->polish(&widget);
  QEvent restyled(QEvent::StyleChange);  // Only this makes a frame take up its new margins.
  QApplication::sendEvent(&widget, &restyled);
}

QString plain_tooltip(const QString& text) { return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>"; }

QTableWidget* row_table(const char* object_name, int row_height) {
  auto* table = new QTableWidget;
  table->setObjectName(object_name);
  table->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table->setSelectionBehavior(QAbstractItemView::SelectRows);
  table->setSelectionMode(QAbstractItemView::SingleSelection);
  table->setTabKeyNavigation(false);
  table->setShowGrid(false);
  table->setWordWrap(false);
  table->setFrameShape(QFrame::NoFrame);
  table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  table->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
  table->verticalHeader()->hide();
  table->verticalHeader()->setMinimumSectionSize(row_height);
  table->verticalHeader()->setDefaultSectionSize(row_height);
  table->horizontalHeader()->setSectionsClickable(false);
  table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  const auto fit = [table] { fit_headings(*table->horizontalHeader()); };
  fit();
  QObject::connect(table->horizontalHeader(), &QHeaderView::sectionResized, table, fit, Qt::QueuedConnection);
  QObject::connect(table->model(), &QAbstractItemModel::headerDataChanged, table, fit, Qt::QueuedConnection);
  return table;
}

QToolButton* button_for(QAction* action, Qt::ToolButtonStyle style) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setToolButtonStyle(style);
  button->setIconSize({18, 18});
  return button;
}

QHBoxLayout* new_bar(const char* object_name) {
  auto* bar = new QFrame;
  bar->setObjectName(object_name);
  auto* row = new QHBoxLayout(bar);
  row->setContentsMargins(10, 5, 10, 5);
  row->setSpacing(3);
  return row;
}

QWidget* page_of(std::initializer_list<QWidget*> widgets, QWidget* stretched) {
  auto* page = new QFrame;
  page->setProperty("role", "page");
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(14, 12, 14, 12);
  layout->setSpacing(8);
  for (QWidget* widget : widgets) layout->addWidget(widget, widget == stretched ? 1 : 0);
  if (!stretched) layout->addStretch();
  auto* scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setWidget(page);
  return scroller;
}

void style_as_side_panel(QTabWidget& tabs) {
  tabs.setFixedWidth(296);
  tabs.setDocumentMode(true);
  tabs.tabBar()->setExpanding(true);
  tabs.tabBar()->setDrawBase(false);
}

std::array<ViewChoice, 4> view_choices() {
  return {{{StandardView::occlusal, "occlusal_view", Words::tr("Occlusal"), Qt::Key_F5,
            Words::tr("From the biting surfaces")},
           {StandardView::front, "front_view", Words::tr("Front"), Qt::Key_F6, Words::tr("From the front")},
           {StandardView::right, "right_view", Words::tr("Right"), Qt::Key_F7, Words::tr("From the patient's right")},
           {StandardView::left, "left_view", Words::tr("Left"), Qt::Key_F8, Words::tr("From the patient's left")}}};
}

}  // namespace palatrace
