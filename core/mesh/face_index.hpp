#pragma once

#include "core/mesh/point_index.hpp"

namespace palatrace {

/// Finds which of some faces has its centre nearest to a point. Safe to query from several threads.
class FaceIndex {
 public:
  struct Nearest {
    Index face;
    double distance_mm;
  };

  /// `faces` must not be empty.
  FaceIndex(const Mesh& mesh, std::vector<Index> faces);

  [[nodiscard]] Nearest nearest(const Vec3& query_mm) const {
    const auto [point, distance_mm] = centres_.nearest(query_mm);
    return {faces_[point], distance_mm};
  }

 private:
  std::vector<Index> faces_;
  PointIndex centres_;
};

}  // namespace palatrace
