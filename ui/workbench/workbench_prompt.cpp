#include "ui/workbench/workbench.hpp"

namespace palatrace {

QString Workbench::prompt() const {
  const bool has_crown = selected_crown().has_value();
  const bool lacks_tooth = options_.layer == Layer::tooth && !model_.selected();
  const QString pick_tooth = tr("Click the tooth to change.");
  const QString pick_target = tr("Select the tooth to paint, in the chart.");
  switch (tool_) {
    case Tool::select:
      return tr("Click a tooth to select it. Drag a number in the chart to renumber its crown.");
    case Tool::brush:
      return lacks_tooth ? tr("Start on a crown, or select a number in the chart.")
                         : tr("Drag to paint, with Shift to erase. Ctrl and drag turns the scan.");
    case Tool::eraser:
      return tr("Drag to erase. Ctrl and drag turns the scan.");
    case Tool::lasso:
      return lacks_tooth ? pick_target : tr("Draw round what to paint, with Shift to erase.");
    case Tool::fill:
      return lacks_tooth ? pick_target : tr("Click an enclosed area to paint it, with Shift to erase.");
    case Tool::smooth:
      return tr("Drag along a ragged border.");
    case Tool::snap:
      return tr("Draw roughly along the crease where the border belongs.");
    case Tool::split:
      return tr("Draw a line across the crown, where the two teeth meet.");
    case Tool::add_crown:
      return tr("Click the middle of a crown that has no label.");
    case Tool::renumber:
      return has_crown ? tr("Click the right number in the chart.") : pick_tooth;
    case Tool::swap:
      return has_crown ? tr("Click the tooth to swap numbers with.") : pick_tooth;
    case Tool::merge:
      return has_crown ? tr("Click the crown that is part of the selected tooth.") : pick_tooth;
    case Tool::axes:
      return has_crown ? tr("Drag the end of an axis, or a landmark.") : pick_tooth;
    case Tool::jaw_frame:
      return QStringList{tr("1 of 6: click the mesiobuccal cusp of one first molar."),
                         tr("2 of 6: click the same cusp on the other side."),
                         tr("3 of 6: click the edge of a central incisor."),
                         tr("4 of 6: click the incisive papilla."),
                         tr("5 of 6: click the median raphe behind the rugae."),
                         tr("6 of 6: click the median raphe far back.")}
          .value(std::ssize(points_on(scan_)));
    case Tool::start_superimposition:
      return tr("Click three points on the palate, then the same three on the other scan.");
    case Tool::start_crown_fit:
      return tr("Click three points on one crown, then the same three on the other scan.");
    case Tool::pair:
      return tr("Click the same tooth on each scan.");
  }
  std::unreachable();
}

}  // namespace palatrace
