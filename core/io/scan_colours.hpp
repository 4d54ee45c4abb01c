#pragma once

#include "core/io/bitmap.hpp"
#include "core/io/mesh_file.hpp"

namespace palatrace {

/// A scan's own colour at any point: from its textures, else its vertices, else its faces. Safe across threads.
/// It refers to `mesh` and `appearance`, which must outlive it. Only the mesh's faces are used, so any pose will do.
class ScanColours {
 public:
  /// Decodes the textures, which can take a second.
  ScanColours(const Mesh& mesh, const Appearance& appearance);

  [[nodiscard]] bool has_colour() const;

  /// `u` and `v` weigh the face's second and third corner, as in a RayHit. Light grey where it has no colour.
  [[nodiscard]] Rgb at(Index face, float u, float v) const;

  /// The mean of the faces around each vertex. They are read away from their edges, where a texture has its seams.
  [[nodiscard]] std::vector<Rgb> at_vertices() const;

 private:
  [[nodiscard]] const Bitmap* texture_of(Index face) const;

  const Mesh& mesh_;
  const Appearance& appearance_;
  std::vector<std::optional<Bitmap>> textures_;
};

}  // namespace palatrace
