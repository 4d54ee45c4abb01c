#pragma once

#include <string>

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// A scanner gives up to about 500,000 faces.
inline constexpr std::size_t max_face_count = 10'000'000;
inline constexpr std::size_t max_vertex_count = 3 * max_face_count;

/// Stands for a number in a file that is no label of ours.
inline constexpr Label foreign_label{255};

using Rgb = std::array<std::uint8_t, 3>;
/// (0, 0) is the image's lower left corner.
using TexturePoint = std::array<float, 2>;

/// A scan's own colours. Each part is empty when the file has none.
struct Appearance {
  std::vector<Rgb> vertex_colours;
  std::vector<Rgb> face_colours;
  /// For each face's corners, not for vertices, so that the texture shows no seams.
  std::vector<std::array<TexturePoint, 3>> texture_points;
  std::string texture_name;
  std::string texture_bytes;  ///< The image file, still encoded.
};

/// What a file holds, in its own units and order, with polygons cut into triangles.
struct MeshFile {
  Mesh mesh;
  Labels face_labels;
  Labels vertex_labels;
  Appearance appearance;
  std::vector<std::string> comments;
};

/// Throws ReadError past the limits.
void check_size(std::size_t vertex_count, std::size_t face_count);

/// The faces' own labels, or else those that most of their corners carry. Empty when the file has neither.
Labels labels_of_faces(const MeshFile& file);

}  // namespace palatrace
