#pragma once

#include <variant>

#include "core/editing/draft.hpp"
#include "core/editing/edit_surface.hpp"

namespace palatrace {

/// What the brush, the lasso and the fill put on faces, or take off them.
struct Paint {
  std::variant<Label, Mark> layer;
  bool removes = false;
  bool locks_neighbours = true;  ///< A label never replaces another crown.
};

/// Trimmed faces take only the trim's removal. Crowns take neither the trim nor the reference.
void paint_faces(Draft& draft, std::span<const Index> faces, const Paint& paint);

/// Paints the connected faces that look like `start`. Throws Error where that would flood the gum.
void fill(Draft& draft, const EditSurface& surface, Index start, const Paint& paint);

/// Rounds off the border of the paint's layer within `radius_mm` of the stroke.
void smooth_border(Draft& draft, const EditSurface& surface, std::span<const Index> stroke, double radius_mm,
                   const Paint& paint);

/// Moves the border of the paint's layer to the crease that runs nearest to a rough stroke.
void snap_to_crease(Draft& draft, const EditSurface& surface, std::span<const Index> stroke, const Paint& paint);

}  // namespace palatrace
