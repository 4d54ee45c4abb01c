#include "core/mesh/face_index.hpp"

#include <algorithm>

namespace palatrace {
namespace {

std::vector<Vec3> centres_of_mm(const Mesh& mesh, std::span<const Index> faces) {
  std::vector<Vec3> centres_mm(faces.size());
  std::ranges::transform(faces, centres_mm.begin(), [&](Index face) { return mesh.centre_mm(face); });
  return centres_mm;
}

}  // namespace

FaceIndex::FaceIndex(const Mesh& mesh, std::vector<Index> faces)
    : faces_(std::move(faces)), centres_(centres_of_mm(mesh, faces_)) {}

}  // namespace palatrace
