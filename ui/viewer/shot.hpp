#pragma once

#include <QImage>

#include "ui/viewer/section.hpp"

namespace palatrace {

struct Pane {
  QRect viewport;
  Projection projection;
};

/// All that one picture in the viewer depends on. It owns what it refers to, so that it can be drawn on any thread.
struct Shot {
  std::shared_ptr<const CaseGeometry> geometry;
  std::shared_ptr<const Comparison> comparison;
  Scene scene;
  std::shared_ptr<const Section> section;  ///< Fills the second pane.
  std::vector<Pane> panes;                 ///< One or two, side by side.
  double density = 1;                      ///< Pixels for each unit of the viewports.
  QColor background;
  bool camera_moves = false;  ///< Speed then counts for more than detail.

  [[nodiscard]] QSize size() const { return (panes.front().viewport | panes.back().viewport).size(); }
};

struct Rendering {
  Shot shot;
  QImage image;
  std::size_t face_count = 0;  ///< How many were drawn.
};

}  // namespace palatrace
