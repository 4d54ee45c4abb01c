#pragma once

#include <memory>

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// Finds the nearest of a fixed, non-empty set of points. Safe to query from several threads.
class PointIndex {
 public:
  struct Nearest {
    Index point;
    double distance_mm;
  };

  explicit PointIndex(std::vector<Vec3> points_mm);
  PointIndex(PointIndex&&) noexcept;
  PointIndex& operator=(PointIndex&&) noexcept;
  ~PointIndex();

  [[nodiscard]] Nearest nearest(const Vec3& query_mm) const;
  [[nodiscard]] const std::vector<Vec3>& points_mm() const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace palatrace
