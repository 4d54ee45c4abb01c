#pragma once

#include "core/mesh/decimation.hpp"
#include "core/segmentation/instances.hpp"

namespace palatrace {

/// Labels for a surface from those of its decimated copy's vertices. Right to within one coarse face.
Labels spread_labels(const Mesh& surface, const FaceNeighbours& neighbours, const Decimation& coarse,
                     const Labels& coarse_vertex_labels);

/// An entry is empty for a face of which nothing is known.
using ChoicesAt = std::function<std::vector<std::optional<LabelChoice>>(std::span<const Index> faces)>;

/// Decides the faces near each border afresh, by a min-cut that prefers short borders in concave creases.
void refine_borders(const Mesh& surface, const FaceNeighbours& neighbours, const ChoicesAt& choices_at, Labels& labels);

/// Leaves one connected region for each tooth, besides any void sealed inside it, and fills small islands.
void remove_islands(const Mesh& surface, const FaceNeighbours& neighbours, Labels& labels);

}  // namespace palatrace
