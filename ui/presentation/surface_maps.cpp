#include "ui/presentation/surface_maps.hpp"

#include "ui/presentation/colours.hpp"

namespace palatrace {
namespace {

QColor distance_colour(double distance_mm, double range_mm) {
  return std::isnan(distance_mm) ? colours::unknown : diverging_colour(distance_mm / range_mm);
}

std::vector<QRgb> distance_map(const DisplaySurface& post, const Mesh& pre_mesh) {
  const std::vector<double> distances_mm = signed_distances_mm(post.mesh.vertices_mm, pre_mesh);
  std::vector<QRgb> map(distances_mm.size());
  std::ranges::transform(distances_mm, map.begin(),
                         [](double distance_mm) { return distance_colour(distance_mm, distance_map_range_mm).rgb(); });
  return map;
}

/// The region in full colour and outlined, the other tissue washed out, and the crowns left blank.
std::vector<QRgb> reference_map(const DisplaySurface& pre, const Mesh& post_mesh,
                                std::span<const double> region_shares) {
  const std::vector<double> distances_mm = signed_distances_mm(pre.mesh.vertices_mm, post_mesh);
  std::vector<bool> on_crown(distances_mm.size());
  for (std::size_t face = 0; face < pre.labels.size(); ++face) {
    for (const Index vertex : pre.mesh.faces[face]) on_crown[vertex] = is_tooth(pre.labels[face]);
  }
  const QColor wash(0xC6, 0xCB, 0xD1);
  std::vector<QRgb> map(distances_mm.size());
  for (std::size_t vertex = 0; vertex < map.size(); ++vertex) {
    const double share = region_shares[pre.source_vertices[vertex]];
    const QColor colour =
        on_crown[vertex] && share < 0.5 ? wash : distance_colour(-distances_mm[vertex], reference_map_range_mm);
    const double outline = std::max(0.0, 1 - std::abs(share - 0.5) / 0.3);
    map[vertex] = mixed(share > 0.5 ? colour : mixed(colour, wash, 0.6), light_theme.text, outline).rgb();
  }
  return map;
}

}  // namespace

QColor diverging_colour(double share_of_range) {
  const QColor neutral(0xF7, 0xF7, 0xF4);
  const QColor middle = share_of_range < 0 ? QColor(0x74, 0xAD, 0xD6) : QColor(0xF4, 0x9A, 0x6C);
  const QColor end = share_of_range < 0 ? QColor(0x1C, 0x54, 0xA3) : QColor(0xB2, 0x18, 0x2B);
  const double size = std::min(1.0, std::abs(share_of_range));
  return size < 0.5 ? mixed(neutral, middle, 2 * size) : mixed(middle, end, 2 * size - 1);
}

std::vector<QRgb> map_colours(const CaseGeometry& geometry, Stage stage) {
  return stage == Stage::pre ? reference_map(geometry.pre.surface, geometry.post.surface.mesh, geometry.region_shares)
                             : distance_map(geometry.post.surface, geometry.pre.surface.mesh);
}

}  // namespace palatrace
