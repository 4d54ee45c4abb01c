#pragma once

#include "ui/presentation/case_geometry.hpp"

namespace palatrace {

/// Fixed, so that a colour means the same in every case.
inline constexpr double distance_map_range_mm = 2;
inline constexpr double reference_map_range_mm = 0.5;

/// Blue at -1, near white at 0 and red at 1.
QColor diverging_colour(double share_of_range);

/// A colour for each vertex. The pre-treatment scan carries the map of the reference region, the other the distance
/// map.
std::vector<QRgb> map_colours(const CaseGeometry& geometry, Stage stage);

}  // namespace palatrace
