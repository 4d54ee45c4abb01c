#include "core/mesh/isosurface.hpp"

namespace palatrace {
namespace {

using Node = Eigen::Vector3i;

Node corner_offset(int corner) { return {corner & 1, corner >> 1 & 1, corner >> 2}; }

/// The mean of the points where the surface crosses the cell's edges.
Vec3 cell_vertex(const VoxelGrid& grid, const Node& cell) {
  Vec3 sum_mm = Vec3::Zero();
  int count = 0;
  for (int corner = 0; corner < 8; ++corner) {
    for (int axis = 0; axis < 3; ++axis) {
      if (corner >> axis & 1) continue;
      const Node from = cell + corner_offset(corner);
      const double start = grid.values[grid.index(from)];
      const double end = grid.values[grid.index(from + Node::Unit(axis))];
      if ((start < 0) == (end < 0)) continue;
      sum_mm += grid.point_mm(from) + grid.spacing_mm * start / (start - end) * Vec3::Unit(axis);
      ++count;
    }
  }
  return sum_mm / count;
}

void add_quad(Mesh& mesh, std::array<Index, 4> corners) {
  const auto length = [&](int from) {
    return (mesh.vertices_mm[corners[from]] - mesh.vertices_mm[corners[from + 2]]).squaredNorm();
  };
  if (length(1) < length(0)) std::ranges::rotate(corners, corners.begin() + 1);
  mesh.faces.push_back({corners[0], corners[1], corners[2]});
  mesh.faces.push_back({corners[0], corners[2], corners[3]});
}

}  // namespace

VoxelGrid::VoxelGrid(const Eigen::AlignedBox3d& box_mm, double spacing)
    : origin_mm(box_mm.min()),
      spacing_mm(spacing),
      size((box_mm.sizes() / spacing).cast<int>().array() + 2),
      values(size.cast<std::size_t>().prod()) {}

Node VoxelGrid::node_below(const Vec3& position_mm) const {
  return ((position_mm - origin_mm) / spacing_mm).cast<int>().array().max(0).min(size.array() - 2);
}

double VoxelGrid::interpolate(const Vec3& position_mm) const {
  const Node cell = node_below(position_mm);
  double value = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Node node = cell + corner_offset(corner);
    value += (1 - (position_mm - point_mm(node)).array().abs() / spacing_mm).prod() * values[index(node)];
  }
  return value;
}

Mesh isosurface(const VoxelGrid& grid) {
  Mesh mesh;
  std::vector<Index> cell_vertices(grid.values.size(), no_index);
  const auto vertex_of = [&](const Node& cell) {
    Index& vertex = cell_vertices[grid.index(cell)];
    if (vertex == no_index) {
      vertex = static_cast<Index>(mesh.vertices_mm.size());
      mesh.vertices_mm.push_back(cell_vertex(grid, cell));
    }
    return vertex;
  };
  const std::array strides{grid.index(Node::UnitX()), grid.index(Node::UnitY()), grid.index(Node::UnitZ())};
  for (int x = 1; x + 1 < grid.size.x(); ++x) {
    for (int y = 1; y + 1 < grid.size.y(); ++y) {
      const float* column = &grid.values[grid.index({x, y, 0})];
      for (int z = 1; z + 1 < grid.size.z(); ++z) {
        for (int axis = 0; axis < 3; ++axis) {
          const bool inside = column[z] < 0;
          if (inside == (column[z + strides[axis]] < 0)) continue;
          const Node node(x, y, z);
          const Node first = Node::Unit((axis + (inside ? 1 : 2)) % 3);
          const Node second = Node::Unit((axis + (inside ? 2 : 1)) % 3);
          add_quad(mesh, {vertex_of(node), vertex_of(node - first), vertex_of(node - first - second),
                          vertex_of(node - second)});
        }
      }
    }
  }
  return mesh;
}

}  // namespace palatrace
