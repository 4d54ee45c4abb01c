#pragma once

#include "core/editing/edit_surface.hpp"

namespace palatrace {

/// A face that may end up inside or outside a region.
struct UndecidedFace {
  Index face;
  double gain_per_mm;  ///< What a square millimetre of it saves by being inside, in millimetres of border.
  double border_weight = 1;
};

enum class Creases { attract, ignored };

/// The undecided faces that end up inside, when the border is made short. `is_inside` tells of the faces around them,
/// and is empty for one along which a border costs nothing.
std::vector<Index> cut_region(const EditSurface& surface, std::span<const UndecidedFace> faces,
                              const std::function<std::optional<bool>(Index)>& is_inside, Creases creases);

/// The faces connected to `start` through those for which `belongs` holds.
std::vector<Index> flood(const EditSurface& surface, Index start, const std::function<bool(Index)>& belongs);

}  // namespace palatrace
