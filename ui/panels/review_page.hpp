#pragma once

#include <QPropertyAnimation>
#include <QWidget>

#include "ui/model/case_model.hpp"
#include "ui/presentation/scene.hpp"

class QActionGroup;
class QComboBox;
class QGridLayout;
class QLabel;
class QMenu;
class QSlider;
class QToolButton;

namespace palatrace {

class TablePanel;
class Viewer;

/// Lays out an analysed case: the patient, the viewer with its controls, and the panels.
class ReviewPage : public QWidget {
  Q_OBJECT

 public:
  /// Adds its own actions to `view_menu`.
  ReviewPage(CaseModel& model, QMenu& view_menu, QAction* export_report);

 Q_SIGNALS:
  void painting_requested();

 private:
  QWidget* mode_bar(QMenu& view_menu);
  QWidget* control_bar(QMenu& view_menu);
  QAction* toggle(QMenu& menu, const char* name, const QString& text, const QKeySequence& shortcut, const QString& tip);
  [[nodiscard]] ViewMode mode() const;
  void enter_mode();
  void show_mode();
  void place_table();

  CaseModel& model_;
  Viewer* viewer_ = nullptr;
  TablePanel* table_ = nullptr;
  QGridLayout* stage_ = nullptr;
  QActionGroup* modes_ = nullptr;
  QActionGroup* views_ = nullptr;
  QAction* ruler_ = nullptr;
  QAction* collapse_ = nullptr;
  QAction* dock_ = nullptr;
  QSlider* slider_ = nullptr;
  QLabel* slider_start_ = nullptr;
  QLabel* slider_end_ = nullptr;
  QToolButton* play_ = nullptr;
  QComboBox* plane_ = nullptr;
  QPropertyAnimation animation_;
  bool collapsed_for_room_ = false;  ///< The table gave way to two panes, and comes back after them.
};

}  // namespace palatrace
