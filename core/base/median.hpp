#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "core/base/geometry.hpp"

namespace palatrace {

/// Of a list that is not empty. Of two middle values, the higher.
inline double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Along each axis on its own.
template <typename Item, typename Place = std::identity>
Vec3 median_point(const std::vector<Item>& items, Place place_of = {}) {
  Vec3 point;
  std::vector<double> values(items.size());
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::transform(items, values.begin(), [&](const Item& item) { return std::invoke(place_of, item)[axis]; });
    point[axis] = median(values);
  }
  return point;
}

}  // namespace palatrace
