#include "core/dataset/coarse_arch.hpp"

#include "core/anatomy/arch.hpp"
#include "core/base/error.hpp"
#include "core/io/scan_colours.hpp"
#include "core/mesh/face_index.hpp"
#include "core/mesh/welding.hpp"

namespace palatrace {
namespace {

Labels coarse_labels(const Scan& scan, const Mesh& coarse) {
  const FaceIndex index(scan.surface,
                        faces_where(scan.surface, [&](Index face) { return !is_collapsed(scan.surface.faces[face]); }));
  Labels labels;
  labels.reserve(coarse.faces.size());
  for (Index face = 0; face < coarse.faces.size(); ++face)
    labels.push_back(scan.labels[index.nearest(coarse.centre_mm(face)).face]);
  return labels;
}

}  // namespace

VertexColours coarse_colours(const Scan& scan, const Decimation& coarse) {
  const ScanColours colours(scan.surface, scan.appearance);
  if (!colours.has_colour()) return {};
  const std::vector<Rgb> at_vertices = colours.at_vertices();
  VertexColours result;
  result.reserve(coarse.source_vertices.size());
  for (const Index vertex : coarse.source_vertices) {
    const auto [red, green, blue] = at_vertices[vertex];
    result.emplace_back(Eigen::Vector3f(red, green, blue) / 255);
  }
  return result;
}

CoarseArch coarse_arch(const Scan& scan) {
  const Decimation coarse = decimate(scan.surface, coarse_face_count);
  LabelledMesh arch{coarse.mesh, coarse_labels(scan, coarse.mesh)};
  const bool is_lower = labels_lower_jaw(arch.labels);
  for (Label& label : arch.labels) {
    if (is_lower_tooth(label)) label = static_cast<Label>(std::to_underlying(label) - 20);
  }
  try {
    const Pose jaw_from_scan = describe_arch(arch.mesh, arch.labels).jaw_from_scan;
    arch.mesh = transformed(std::move(arch.mesh), jaw_from_scan);
    return {std::move(arch), coarse_colours(scan, coarse), jaw_from_scan, is_lower};
  } catch (const UnmeasurableError&) {
    throw ReadError(scan.file_name + ": too few teeth are labelled in it. Label it, or move it out of the folder.");
  }
}

}  // namespace palatrace
