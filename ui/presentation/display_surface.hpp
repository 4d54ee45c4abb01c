#pragma once

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// The same surface with its faces cut along smoothed label borders, so that crowns are drawn with clean edges.
/// The original vertices keep their indices, and the new ones lie on the original edges.
struct DisplaySurface {
  Mesh mesh;
  Labels labels;
  std::vector<Vec3> normals;
  std::vector<Index> source_vertices;  ///< For each vertex, the nearest original one.
};

DisplaySurface with_clean_borders(const Mesh& mesh, const Labels& labels);

/// For each vertex, how much of its neighbourhood the given faces cover, from 0 to 1.
std::vector<double> coverage(const Mesh& mesh, std::span<const Index> faces);

/// Replaces each vertex's value by the mean over the faces around it.
template <typename Value>
void smooth_over(const Mesh& mesh, std::vector<Value>& values) {
  std::vector<Value> sums = values;
  std::vector<double> counts(values.size(), 1);
  for (const auto& [a, b, c] : mesh.faces) {
    const Value sum = values[a] + values[b] + values[c];
    for (const Index vertex : {a, b, c}) {
      sums[vertex] += sum;
      counts[vertex] += 3;
    }
  }
  for (std::size_t vertex = 0; vertex < values.size(); ++vertex) values[vertex] = sums[vertex] / counts[vertex];
}

/// How far each point lies outside `surface`, for colouring. NaN where the surface ends short of the point.
std::vector<double> signed_distances_mm(const std::vector<Vec3>& points_mm, const Mesh& surface);

}  // namespace palatrace
