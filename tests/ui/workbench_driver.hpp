#pragma once

#include "tests/ui/window_driver.hpp"
#include "ui/workbench/scan_canvas.hpp"

namespace palatrace {

/// Works the workbench through the window system's mouse and keys, and counts the user's actions.
class WorkbenchDriver : public WindowDriver {
 protected:
  /// Saves a case, and opens it in the review.
  void open(const Case& patient_case);
  /// Waits for the numbers too.
  void rest();

  void key(Qt::Key code, Qt::KeyboardModifiers modifiers = {});
  /// Clicks a widget, or the button of an action.
  void press(const char* name);
  void drag(const QWidget& widget, const QList<QPointF>& path, Qt::KeyboardModifiers modifiers = {});
  void click_number(int fdi);
  /// Points are in the coordinates of the scan that the canvas shows.
  void stroke(const std::vector<Vec3>& path_mm, Qt::KeyboardModifiers modifiers = {},
              const char* canvas_name = "canvas");
  void click_at(const Vec3& point_mm, const char* canvas_name = "canvas") { stroke({point_mm}, {}, canvas_name); }

  [[nodiscard]] ScanCanvas& canvas() const { return find<ScanCanvas>("canvas"); }
  [[nodiscard]] const Labels& labels(std::size_t scan = 0) const {
    return model->patient_case().timepoints.at(scan).segmentation->labels;
  }
  [[nodiscard]] const Corrections& corrections(std::size_t scan = 0) const {
    return *model->patient_case().timepoints.at(scan).corrections;
  }
  [[nodiscard]] std::size_t steps() const { return model->patient_case().history.done_count; }

  int action_count = 0;
};

}  // namespace palatrace
