#include "ui/presentation/case_geometry.hpp"

#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>

#include "core/case/arch_changes.hpp"
#include "core/io/scan_colours.hpp"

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
  return {jaw_from_scan, std::move(surface), std::move(caster), std::move(own_colours), measure_arch(mesh, arch)};
}

}  // namespace

std::shared_ptr<const CaseGeometry> case_geometry(const Case& patient_case, const Progress& progress) {
  const Comparison& comparison = *patient_case.comparison;
  const Pose& jaw_from_pre = comparison.pre_arch.jaw_from_scan;
  std::optional<ScanGeometry> pre;
  std::optional<ScanGeometry> post;
  tbb::parallel_invoke([&] { pre = scan_geometry(patient_case.pre(), comparison.pre_arch, jaw_from_pre); },
                       [&] {
                         post = scan_geometry(patient_case.post(), comparison.post_arch,
                                              jaw_from_pre * comparison.superimposition.pre_from_post);
                       });
  progress.report(0.8);

  Eigen::AlignedBox3d box_mm;
  for (const auto& [tooth, crown] : comparison.pre_arch.crowns) box_mm.extend(pre->jaw_from_scan * crown.centre_mm);
  for (const auto& [tooth, crown] : comparison.post_arch.crowns) box_mm.extend(post->jaw_from_scan * crown.centre_mm);
  box_mm.min() -= Vec3(0, 3, 10);

  return std::make_shared<const CaseGeometry>(
      std::move(*pre), std::move(*post),
      coverage(patient_case.pre().scan->surface, comparison.superimposition.region_faces), box_mm,
      course_of(patient_case, progress.part(0.8, 1)));
}

}  // namespace palatrace
