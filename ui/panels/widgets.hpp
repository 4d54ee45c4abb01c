#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/presentation/colours.hpp"

class QTableWidget;
class QTabWidget;
class QToolButton;

namespace palatrace {

/// Styles the whole application.
void apply_theme(const Theme& theme);

/// Null when the resources hold none of that name.
QIcon icon(const QString& name);
/// Never reads its text as markup. `role` picks its look in the style sheet.
QLabel* plain_label(const QString& text, const char* role = "");
QLabel* paragraph(const QString& text = {}, const char* role = "");
QPushButton* push_button(const QString& text, const char* object_name, const char* role = "");
void set_role(QWidget& widget, const char* role);
/// Tooltips would otherwise read a file's or a patient's name as markup.
QString plain_tooltip(const QString& text);
/// A read-only table with one selected row at most.
QTableWidget* row_table(const char* object_name, int row_height);

QToolButton* button_for(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonTextBesideIcon);
/// The row of a new bar, which is its parent widget.
QHBoxLayout* new_bar(const char* object_name);
/// A column that scrolls, for a side panel's tab.
QWidget* page_of(std::initializer_list<QWidget*> widgets, QWidget* stretched = nullptr);
void style_as_side_panel(QTabWidget& tabs);

enum class StandardView;

struct ViewChoice {
  StandardView view;
  const char* name;
  QString text;
  Qt::Key key;
  QString tip;
};

std::array<ViewChoice, 4> view_choices();

}  // namespace palatrace
