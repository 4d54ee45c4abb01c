#include "ui/presentation/case_geometry.hpp"

#include <algorithm>

#include "core/case/arch_changes.hpp"
#include "core/io/scan_colours.hpp"
#include "core/mesh/point_index.hpp"
#include "ui/presentation/colours.hpp"

namespace palatrace {
namespace {

std::vector<QRgb> scan_colours(const Scan& scan, const DisplaySurface& surface) {
  const ScanColours colours(scan.surface, scan.appearance);
  if (!colours.has_colour()) return {};
  const std::vector<Rgb> at_vertices = colours.at_vertices();
  std::vector<QRgb> result;
  result.reserve(surface.source_vertices.size());
  for (const Index vertex : surface.source_vertices) {
    const auto [red, green, blue] = at_vertices[vertex];
    result.push_back(qRgb(red, green, blue));
  }
  return result;
}

ScanGeometry scan_geometry(const Timepoint& timepoint, const Arch& arch, const Pose& jaw_from_scan) {
  const Mesh mesh = measured_surface(timepoint);
  DisplaySurface surface = with_clean_borders(transformed(mesh, jaw_from_scan), timepoint.segmentation->labels);
  RayCaster caster(surface.mesh);
  std::vector<QRgb> own_colours = scan_colours(*timepoint.scan, surface);
  return {jaw_from_scan, std::move(surface), std::move(caster), {}, std::move(own_colours), measure_arch(mesh, arch)};
}

QColor distance_colour(double distance_mm, double range_mm) {
  return std::isnan(distance_mm) ? colours::unknown : diverging_colour(distance_mm / range_mm);
}

/// The region in full colour and outlined, the other tissue washed out, and the crowns left blank.
void paint_reference_map(ScanGeometry& pre, const Mesh& post_mesh, const std::vector<double>& region_shares) {
  const std::vector<double> distances_mm = signed_distances_mm(pre.surface.mesh.vertices_mm, post_mesh);
  std::vector<bool> on_crown(distances_mm.size());
  for (std::size_t face = 0; face < pre.surface.labels.size(); ++face) {
    for (const Index vertex : pre.surface.mesh.faces[face]) on_crown[vertex] = is_tooth(pre.surface.labels[face]);
  }
  const QColor wash(0xC6, 0xCB, 0xD1);
  for (std::size_t vertex = 0; vertex < distances_mm.size(); ++vertex) {
    const double share = region_shares[pre.surface.source_vertices[vertex]];
    const QColor colour =
        on_crown[vertex] && share < 0.5 ? wash : distance_colour(-distances_mm[vertex], reference_map_range_mm);
    const double outline = std::max(0.0, 1 - std::abs(share - 0.5) / 0.3);
    pre.map_colours.push_back(mixed(share > 0.5 ? colour : mixed(colour, wash, 0.6), light_theme.text, outline).rgb());
  }
}

Mesh animation_end(const ScanGeometry& pre, const Comparison& comparison) {
  Mesh mesh = pre.surface.mesh;
  std::vector<Vec3> shifts_mm(mesh.vertices_mm.size(), Vec3::Zero());
  std::vector<bool> on_crown(shifts_mm.size());
  std::vector<Index> anchors;
  std::vector<Vec3> anchor_points_mm;
  for (const auto& [tooth, faces] : faces_by_tooth(pre.surface.labels)) {
    const auto result = comparison.teeth.find(tooth);
    if (result == comparison.teeth.end() || !result->second.motion) continue;
    const Pose motion = pre.jaw_from_scan * result->second.motion->after_from_before * pre.jaw_from_scan.inverse();
    for (const Index face : faces) {
      for (const Index vertex : mesh.faces[face]) {
        if (on_crown[vertex]) continue;
        on_crown[vertex] = true;
        shifts_mm[vertex] = motion * mesh.vertices_mm[vertex] - mesh.vertices_mm[vertex];
        anchors.push_back(vertex);
        anchor_points_mm.push_back(mesh.vertices_mm[vertex]);
      }
    }
  }
  if (anchors.empty()) return mesh;

  constexpr double gum_reach_mm = 5;
  const PointIndex index(std::move(anchor_points_mm));
  for (std::size_t vertex = 0; vertex < shifts_mm.size(); ++vertex) {
    if (on_crown[vertex]) continue;
    const auto [anchor, distance_mm] = index.nearest(mesh.vertices_mm[vertex]);
    shifts_mm[vertex] = std::exp(-square(distance_mm / gum_reach_mm)) * shifts_mm[anchors[anchor]];
  }
  const std::vector<Vec3> exact_mm = shifts_mm;
  for (int pass = 0; pass < 20; ++pass) {
    smooth_over(mesh, shifts_mm);
    for (const Index anchor : anchors) shifts_mm[anchor] = exact_mm[anchor];
  }
  for (std::size_t vertex = 0; vertex < shifts_mm.size(); ++vertex) mesh.vertices_mm[vertex] += shifts_mm[vertex];
  return mesh;
}

}  // namespace

QColor diverging_colour(double share_of_range) {
  const QColor neutral(0xF7, 0xF7, 0xF4);
  const QColor middle = share_of_range < 0 ? QColor(0x74, 0xAD, 0xD6) : QColor(0xF4, 0x9A, 0x6C);
  const QColor end = share_of_range < 0 ? QColor(0x1C, 0x54, 0xA3) : QColor(0xB2, 0x18, 0x2B);
  const double size = std::min(1.0, std::abs(share_of_range));
  return size < 0.5 ? mixed(neutral, middle, 2 * size) : mixed(middle, end, 2 * size - 1);
}

std::shared_ptr<const CaseGeometry> case_geometry(const Case& patient_case, const Progress& progress) {
  const Comparison& comparison = *patient_case.comparison;
  const Pose& jaw_from_pre = comparison.pre_arch.jaw_from_scan;
  ScanGeometry pre = scan_geometry(patient_case.pre(), comparison.pre_arch, jaw_from_pre);
  progress.report(0.2);
  ScanGeometry post =
      scan_geometry(patient_case.post(), comparison.post_arch, jaw_from_pre * comparison.superimposition.pre_from_post);
  progress.report(0.4);
  paint_reference_map(pre, post.surface.mesh,
                      coverage(patient_case.pre().scan->surface, comparison.superimposition.region_faces));
  progress.report(0.6);
  for (const double distance_mm : signed_distances_mm(post.surface.mesh.vertices_mm, pre.surface.mesh)) {
    post.map_colours.push_back(distance_colour(distance_mm, distance_map_range_mm).rgb());
  }
  progress.report(0.8);

  Eigen::AlignedBox3d box_mm;
  for (const auto& [tooth, crown] : comparison.pre_arch.crowns) box_mm.extend(pre.jaw_from_scan * crown.centre_mm);
  for (const auto& [tooth, crown] : comparison.post_arch.crowns) box_mm.extend(post.jaw_from_scan * crown.centre_mm);
  box_mm.min() -= Vec3(0, 3, 10);
  Mesh end = animation_end(pre, comparison);
  return std::make_shared<const CaseGeometry>(std::move(pre), std::move(post), std::move(end), box_mm,
                                              course_of(patient_case, progress.part(0.8, 1)));
}

}  // namespace palatrace
