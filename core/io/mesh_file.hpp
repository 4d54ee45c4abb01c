#pragma once

#include <string>

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// A scanner gives up to about 500,000 faces.
inline constexpr std::size_t max_face_count = 10'000'000;
inline constexpr std::size_t max_vertex_count = 3 * max_face_count;

/// The PLY comment that marks a scan as generated.
inline constexpr std::string_view synthetic_comment = "Palatrace synthetic scan: generated, not a patient";

/// Stands for a number in a file that is no label of ours.
inline constexpr Label foreign_label{255};

Label label_from_number(double number);

using Rgb = std::array<std::uint8_t, 3>;
Rgb rgb_from_fractions(double red, double green, double blue);

/// (0, 0) is the image's lower left corner.
using TexturePoint = std::array<float, 2>;

struct Texture {
  std::string name;
  std::string bytes;  ///< The image file, still encoded. Empty when it was lost.
};

using TextureNumber = std::uint16_t;
inline constexpr TextureNumber no_texture = 0xFFFF;

/// A scan's own colours, which ScanColours reads. Each part is empty when the file has none.
struct Appearance {
  std::vector<Rgb> vertex_colours;
  std::vector<Rgb> face_colours;
  /// For each face's corners, not for vertices, so that the texture shows no seams.
  std::vector<std::array<TexturePoint, 3>> texture_points;
  std::vector<Texture> textures;
  std::vector<TextureNumber> face_textures;  ///< Empty when every face has the first.
};

/// What a file holds, in its own units and order, with polygons cut into triangles.
struct MeshFile {
  Mesh mesh;
  Labels face_labels;
  Labels vertex_labels;
  Appearance appearance;
  std::vector<std::string> comments;
  std::vector<std::string> notices;  ///< What the user should know of how it was read.
};

/// Throws ReadError past the limits.
void check_size(std::size_t vertex_count, std::size_t face_count);

/// Finite, and small enough that every square and product is.
inline bool is_possible_place(const Vec3& point) { return (point.array().abs() < 1e12).all(); }

/// Throws ReadError, with the cause alone, unless there are faces and their vertices exist at possible places.
void check_surface(const Mesh& mesh);

/// The faces' own labels, or else those that most of their corners carry. Empty when the file has neither.
Labels labels_of_faces(const MeshFile& file);

}  // namespace palatrace
