#include "core/io/mesh_file.hpp"

#include <cmath>
#include <format>

#include "core/base/error.hpp"

namespace palatrace {

Label label_from_number(double number) {
  return number >= 0 && number <= 255 && number == std::floor(number)
             ? static_cast<Label>(static_cast<std::uint8_t>(number))
             : foreign_label;
}

Rgb rgb_from_fractions(double red, double green, double blue) {
  const auto byte = [](double fraction) {
    return static_cast<std::uint8_t>(std::lround(255 * std::fmin(std::fmax(fraction, 0), 1)));
  };
  return {byte(red), byte(green), byte(blue)};
}

void check_size(std::size_t vertex_count, std::size_t face_count) {
  if (vertex_count <= max_vertex_count && face_count <= max_face_count) return;
  throw ReadError(std::format("it is past the limit of {} million faces or {} million vertices",
                              max_face_count / 1'000'000, max_vertex_count / 1'000'000));
}

void check_surface(const Mesh& mesh) {
  if (mesh.faces.empty())
    throw ReadError(mesh.vertices_mm.empty() ? "it holds no surface" : "it is a point cloud, not a surface");
  for (const Face& face : mesh.faces) {
    for (const Index corner : face) {
      if (corner >= mesh.vertices_mm.size()) throw ReadError("it is damaged: a face uses a vertex that does not exist");
      if (!is_possible_place(mesh.vertices_mm[corner]))
        throw ReadError("it is damaged: a vertex has an impossible coordinate");
    }
  }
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
