#include "core/mesh/point_index.hpp"

#include <nanoflann.hpp>

namespace palatrace {

struct PointIndex::Tree {
  explicit Tree(std::vector<Vec3> points) : points_mm(std::move(points)), search(3, *this) {}

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return points_mm.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t point, std::size_t axis) const {
    return points_mm[point].data()[axis];
  }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }

  std::vector<Vec3> points_mm;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Tree>, Tree, 3> search;
};

PointIndex::PointIndex(std::vector<Vec3> points_mm) : tree_(std::make_unique<Tree>(std::move(points_mm))) {}
PointIndex::PointIndex(PointIndex&&) noexcept = default;
PointIndex& PointIndex::operator=(PointIndex&&) noexcept = default;
PointIndex::~PointIndex() = default;

PointIndex::Nearest PointIndex::nearest(const Vec3& query_mm) const {
  Index point = 0;
  double squared_mm2 = std::numeric_limits<double>::infinity();
  std::ignore = tree_->search.knnSearch(query_mm.data(), 1, &point, &squared_mm2);
  return {point, std::sqrt(squared_mm2)};
}

const std::vector<Vec3>& PointIndex::points_mm() const { return tree_->points_mm; }

}  // namespace palatrace
