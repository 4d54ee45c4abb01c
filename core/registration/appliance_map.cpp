#include "core/registration/appliance_map.hpp"

namespace palatrace {
namespace {

using Grid = Eigen::ArrayXXf;

constexpr double cell_mm = 0.7;
constexpr int side_cells = 104;
constexpr double front_mm = 10;  ///< The grid leaves room around the palate for the ball's centre.
constexpr double ball_radius_mm = 4.5;
constexpr double button_half_width_mm = 8;
constexpr double widest_hollow_mm = 6;
constexpr double margin_mm = 2;
constexpr float nothing = -1000;

std::optional<std::pair<int, int>> cell_of(const Vec3& point_mm) {
  const auto x = static_cast<int>(std::floor(point_mm.x() / cell_mm)) + side_cells / 2;
  const auto y = static_cast<int>(std::floor((front_mm - point_mm.y()) / cell_mm));
  return std::min(x, y) >= 0 && std::max(x, y) < side_cells ? std::optional(std::pair(x, y)) : std::nullopt;
}

/// The highest that a ball reaches over each cell when it is centred on any cell's value. A disc if not `is_round`.
Grid dilated(const Grid& grid, double radius_mm, bool is_round) {
  const auto reach = static_cast<int>(radius_mm / cell_mm);
  Grid result = Grid::Constant(side_cells, side_cells, 2 * nothing);
  for (int dx = -reach; dx <= reach; ++dx) {
    for (int dy = -reach; dy <= reach; ++dy) {
      const double height_mm2 = square(radius_mm) - square(cell_mm) * (dx * dx + dy * dy);
      if (height_mm2 < 0) continue;
      const int rows = side_cells - std::abs(dx);
      const int columns = side_cells - std::abs(dy);
      auto target = result.block(std::max(dx, 0), std::max(dy, 0), rows, columns);
      target = target.max(grid.block(std::max(-dx, 0), std::max(-dy, 0), rows, columns) +
                          static_cast<float>(is_round ? std::sqrt(height_mm2) : 0));
    }
  }
  return result;
}

/// How far each cell stands above a ball that rolls under the surface, at right angles to the ball.
Grid prominence_mm(const Grid& heights_mm, double radius_mm) {
  const auto is_known = heights_mm > nothing;
  const Grid centres_mm = -dilated(is_known.select(-heights_mm, nothing), radius_mm, true);
  const Grid floor_mm = dilated(centres_mm, radius_mm, true);
  constexpr int inner = side_cells - 2;
  Grid slope2 = Grid::Zero(side_cells, side_cells);
  slope2.block<inner, inner>(1, 1) =
      ((floor_mm.block<inner, inner>(2, 1) - floor_mm.block<inner, inner>(0, 1)).square() +
       (floor_mm.block<inner, inner>(1, 2) - floor_mm.block<inner, inner>(1, 0)).square()) /
      static_cast<float>(square(2 * cell_mm));
  return is_known.select((heights_mm - floor_mm) / (1 + slope2).sqrt(), 0);
}

Vec3 middle_mm(int x, int y, double height_mm) {
  return {cell_mm * (x + 0.5 - side_cells / 2.0), front_mm - cell_mm * (y + 0.5), height_mm};
}

/// 1 where something is steeper and higher than any mucosa: a wire, a screw or a screw's body.
Grid metal_cells(const Grid& heights_mm, const PointIndex& teeth) {
  const Grid prominence = prominence_mm(heights_mm, ball_radius_mm);
  Grid metal = Grid::Zero(side_cells, side_cells);
  for (int x = 0; x < side_cells; ++x) {
    for (int y = 0; y < side_cells; ++y) {
      const Vec3 point_mm = middle_mm(x, y, heights_mm(x, y));
      const double highest_mucosa_mm = point_mm.y() > -20 ? 1.6 : 1;
      // The gum, the papilla and the ridge behind the last molar bulge too.
      if (prominence(x, y) > highest_mucosa_mm && std::abs(point_mm.x()) < 15 &&
          teeth.nearest(point_mm).distance_mm > 5)
        metal(x, y) = 1;
    }
  }
  return metal;
}

/// Acrylic is no steeper than the rugae under it. It is taken to be wherever wires run forward to hold it.
void add_button(Grid& parts) {
  constexpr double furthest_back_mm = -29;
  constexpr double furthest_forward_mm = -15;
  std::array<bool, 2> has_arm{};
  for (int x = 0; x < side_cells; ++x) {
    for (int y = 0; y < side_cells; ++y) {
      const Vec3 point_mm = middle_mm(x, y, 0);
      if (parts(x, y) > 0 && std::abs(point_mm.x()) > 6 && point_mm.y() > furthest_back_mm &&
          point_mm.y() < furthest_forward_mm)
        has_arm.at(point_mm.x() > 0 ? 1 : 0) = true;
    }
  }
  if (!has_arm[0] || !has_arm[1]) return;
  const auto [left, back] = cell_of({-button_half_width_mm, -23, 0}).value();
  parts.block(left, 0, std::lround(2 * button_half_width_mm / cell_mm) + 1, back + 1) = 1;
}

}  // namespace

ApplianceMap::ApplianceMap(std::span<const OrientedPoint> palate, const PointIndex& teeth) {
  Grid heights_mm = Grid::Constant(side_cells, side_cells, nothing);
  for (const OrientedPoint& point : palate) {
    // The gum on the lips' side lies under the front teeth, and would stop the ball.
    const bool faces_the_tongue = point.normal.dot((Vec3(0, -25, 5) - point.point_mm).normalized()) > 0.3;
    if (const auto cell = cell_of(point.point_mm); cell && faces_the_tongue) {
      float& height_mm = heights_mm(cell->first, cell->second);
      height_mm = std::max(height_mm, static_cast<float>(point.point_mm.z()));
    }
  }
  covered_ = metal_cells(heights_mm, teeth);
  if (!covered_.any()) return;
  add_button(covered_);
  // The ball sinks into the middle of a wide part, so that is closed over.
  covered_ = -dilated(-dilated(covered_, widest_hollow_mm + margin_mm, false), widest_hollow_mm, false);
}

bool ApplianceMap::covers(const Vec3& point_mm) const {
  const auto cell = cell_of(point_mm);
  return cell && covered_(cell->first, cell->second) > 0;
}

}  // namespace palatrace
