#pragma once

#include "core/editing/draft.hpp"
#include "core/editing/edit_surface.hpp"

namespace palatrace {

// Where no number is free for a new crown, the teeth behind it are renumbered to make room.

/// Parts the crown under a stroke at the crease nearest to the line between the stroke's ends, as seen along
/// `view_direction`. Gives the numbers of the two crowns.
std::array<Tooth, 2> split_crown(Draft& draft, const EditSurface& surface, const Pose& jaw_from_scan,
                                 std::span<const Index> stroke, const Vec3& view_direction);

/// Labels the whole crown that `face` lies on. Its neighbours tell its number, unless one is given. Gives the number.
Tooth add_crown(Draft& draft, const EditSurface& surface, const Pose& jaw_from_scan, Index face,
                std::optional<Tooth> number = {});

}  // namespace palatrace
