#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/presentation/colours.hpp"

class QTableWidget;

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

}  // namespace palatrace
