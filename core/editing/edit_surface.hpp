#pragma once

#include "core/anatomy/corrections.hpp"
#include "core/mesh/adjacency.hpp"

namespace palatrace {

/// A scan's surface with what the tools need of it, worked out once. The mesh must outlive it.
struct EditSurface {
  explicit EditSurface(const Mesh& surface);

  /// Positive in a crease, negative on a ridge.
  [[nodiscard]] double sharpest_bend_per_mm(Index face) const;

  const Mesh& mesh;
  FaceNeighbours neighbours;
  std::vector<Vec3> centres_mm;
  std::vector<Vec3> normals;                       ///< Of the faces, smoothed past a scanner's noise.
  std::vector<std::array<float, 3>> bends_per_mm;  ///< The concavity across each side of each face.
};

struct ReachedFace {
  Index face;
  double distance_mm;
};

/// The faces within `reach_mm` of the nearest of `starts`, measured along the surface and never through it.
std::vector<ReachedFace> faces_within(const EditSurface& surface, std::span<const Index> starts, double reach_mm);

/// The same without their distances.
std::vector<Index> faces_under_brush(const EditSurface& surface, Index centre, double radius_mm);

/// The jaw's frame where the labels tell it, and else the user's landmarks or a guess from the shape.
Pose working_frame(const EditSurface& surface, const Labels& labels, const UserFrames& frames);

}  // namespace palatrace
