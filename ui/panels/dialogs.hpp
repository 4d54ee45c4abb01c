#pragma once

#include <variant>

#include "ui/model/case_model.hpp"

class QWidget;

namespace palatrace {

// Each of these waits for the user, and gives an empty answer when the user cancels.

QString ask_scan_path(QWidget* parent, const QString& title);
QString ask_case_path(QWidget* parent);
/// `kind` names the format, as in "PDF report".
QString ask_save_path(QWidget* parent, const QString& kind, const QString& suffix);

std::set<Tooth> ask_reference_teeth(QWidget* parent, const Case& patient_case, Numbering numbering);

struct ByHand {};
using WayOn = std::variant<ComparisonSettings, ByHand>;
/// Explains why scans were refused, and offers the ways to go on.
std::optional<WayOn> ask_how_to_go_on(QWidget* parent, const QString& message, const Case& attempt,
                                      Numbering numbering);
std::optional<Preferences> ask_preferences(QWidget* parent, Preferences preferences);

std::optional<FirstLabels> ask_first_labels(QWidget* parent);

void show_failure(QWidget* parent, const QString& message);

}  // namespace palatrace
