#include "ui/presentation/coarse_surface.hpp"

#include "core/mesh/decimation.hpp"

namespace palatrace {

FacesByLabel full_faces_by_label(const DisplaySurface& surface) {
  FacesByLabel result;
  for (std::size_t face = 0; face < surface.labels.size(); ++face)
    result[surface.labels[face]].push_back(surface.mesh.faces[face]);
  return result;
}

FacesByLabel coarse_faces_by_label(const DisplaySurface& surface, std::size_t face_count) {
  std::vector<Label> vertex_labels(surface.mesh.vertices_mm.size(), Label::gum);
  for (std::size_t face = 0; face < surface.labels.size(); ++face) {
    for (const Index vertex : surface.mesh.faces[face]) vertex_labels[vertex] = surface.labels[face];
  }
  // Decimated whole, since parts would come apart at their borders.
  const Decimation coarse = decimate(surface.mesh, face_count);
  FacesByLabel result;
  for (Face face : coarse.mesh.faces) {
    for (Index& vertex : face) vertex = coarse.source_vertices[vertex];
    const Index in_majority = vertex_labels[face[1]] == vertex_labels[face[2]] ? face[1] : face[0];
    result[vertex_labels[in_majority]].push_back(face);
  }
  return result;
}

}  // namespace palatrace
