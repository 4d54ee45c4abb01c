#pragma once

#include <QAction>

#include "ui/workbench/workbench.hpp"

class QActionGroup;
class QMenu;

namespace palatrace {

/// Every command of the workbench with its key, kept in step with its state. The page shows them by name.
class WorkbenchActions : public QObject {
  Q_OBJECT

 public:
  WorkbenchActions(Workbench& bench, QMenu& menu, QObject* parent);

  [[nodiscard]] QAction* operator[](const char* name) const { return findChild<QAction*>(name); }
  QAction* add(QMenu& menu, const char* name, const QString& text, const QKeySequence& key, const QString& tip,
               const std::function<void()>& perform);

 private:
  using Condition = std::function<bool()>;

  void show_checked(QAction* action, const Condition& is_checked);
  void offer_when(std::initializer_list<const char*> names, const Condition& is_possible);
  void add_tool(QMenu& menu, Tool tool, const char* name, const QString& text, const QKeySequence& key,
                const QString& tip);
  void add_layer(QMenu& menu, Layer layer, Tool tool, const char* name, const QString& text, const QString& tip);
  void add_switch(QMenu& menu, bool Workbench::Options::* option, const char* name, const QString& text,
                  const QKeySequence& key, const QString& tip);
  void add_queue(QMenu& menu);
  void add_identity(QMenu& menu);
  void add_borders(QMenu& menu);
  void add_fit(QMenu& menu);
  void add_frames(QMenu& menu);

  Workbench& bench_;
  std::vector<std::function<void()>> updates_;
};

inline constexpr double least_brush_radius_mm = 0.2;
inline constexpr double largest_brush_radius_mm = 5;

}  // namespace palatrace
