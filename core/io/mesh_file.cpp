#include "core/io/mesh_file.hpp"

#include <format>

#include "core/base/error.hpp"

namespace palatrace {

void check_size(std::size_t vertex_count, std::size_t face_count) {
  if (vertex_count <= max_vertex_count && face_count <= max_face_count) return;
  throw ReadError(std::format("it is past the limit of {} million faces or {} million vertices",
                              max_face_count / 1'000'000, max_vertex_count / 1'000'000));
}

Labels labels_of_faces(const MeshFile& file) {
  if (!file.face_labels.empty() || file.vertex_labels.empty()) return file.face_labels;
  const Labels& at = file.vertex_labels;
  Labels labels;
  labels.reserve(file.mesh.faces.size());
  for (const auto& [a, b, c] : file.mesh.faces) labels.push_back(at[b] == at[c] ? at[b] : at[a]);
  return labels;
}

}  // namespace palatrace
