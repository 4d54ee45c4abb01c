#include "core/io/scan_colours.hpp"

#include <cmath>

#include "core/mesh/welding.hpp"

namespace palatrace {
namespace {

using Colour = Eigen::Array3f;

Colour colour_of(const std::uint8_t* rgb) { return Eigen::Array<std::uint8_t, 3, 1>::Map(rgb).cast<float>(); }

Rgb rgb_of(const Colour& colour) { return rgb_from_fractions(colour[0] / 255, colour[1] / 255, colour[2] / 255); }

/// Between pixel centres, from 0 to `size_px` - 1. A texture repeats, but rounding must not wrap its edge around.
float pixel_place(float share, int size_px) {
  if (!std::isfinite(share)) return 0;
  if (std::abs(share - 0.5F) > 0.51F) share -= std::floor(share);
  return std::clamp(share * static_cast<float>(size_px) - 0.5F, 0.0F, static_cast<float>(size_px - 1));
}

Colour bilinear(const Bitmap& texture, const Eigen::Vector2f& point) {
  const float column = pixel_place(point.x(), texture.width_px);
  const float row = pixel_place(1 - point.y(), texture.height_px);
  const auto pixel = [&](float x, float y) {
    return colour_of(
        &texture.values[3 * (static_cast<std::size_t>(y) * texture.width_px + static_cast<std::size_t>(x))]);
  };
  const auto along_row = [&](float y) -> Colour {
    return pixel(column, y) + (column - std::floor(column)) * (pixel(std::ceil(column), y) - pixel(column, y));
  };
  const Colour upper = along_row(row);
  return upper + (row - std::floor(row)) * (along_row(std::ceil(row)) - upper);
}

}  // namespace

ScanColours::ScanColours(const Mesh& mesh, const Appearance& appearance) : mesh_(mesh), appearance_(appearance) {
  textures_.reserve(appearance.textures.size());
  for (const Texture& texture : appearance.textures) textures_.push_back(decode_bitmap(texture.bytes));
}

bool ScanColours::has_colour() const {
  return !appearance_.vertex_colours.empty() || !appearance_.face_colours.empty() ||
         std::ranges::any_of(textures_, [](const auto& texture) { return texture.has_value(); });
}

const Bitmap* ScanColours::texture_of(Index face) const {
  const TextureNumber number = appearance_.face_textures.empty() ? TextureNumber{0} : appearance_.face_textures[face];
  return !appearance_.texture_points.empty() && number < textures_.size() && textures_[number] ? &*textures_[number]
                                                                                               : nullptr;
}

Rgb ScanColours::at(Index face, float u, float v) const {
  if (const Bitmap* texture = texture_of(face)) {
    const auto point = [&](int corner) { return Eigen::Vector2f(appearance_.texture_points[face][corner].data()); };
    return rgb_of(bilinear(*texture, (1 - u - v) * point(0) + u * point(1) + v * point(2)));
  }
  if (!appearance_.vertex_colours.empty()) {
    const auto colour = [&](int corner) {
      return colour_of(appearance_.vertex_colours[mesh_.faces[face][corner]].data());
    };
    return rgb_of((1 - u - v) * colour(0) + u * colour(1) + v * colour(2));
  }
  return appearance_.face_colours.empty() ? Rgb{200, 200, 200} : appearance_.face_colours[face];
}

std::vector<Rgb> ScanColours::at_vertices() const {
  if (textures_.empty() && !appearance_.vertex_colours.empty()) return appearance_.vertex_colours;
  std::vector<Colour> sums(mesh_.vertices_mm.size(), Colour::Zero());
  std::vector<float> counts(sums.size(), 0);
  for (Index face = 0; face < mesh_.faces.size(); ++face) {
    if (is_collapsed(mesh_.faces[face])) continue;
    for (int corner = 0; corner < 3; ++corner) {
      const Index vertex = mesh_.faces[face][corner];
      sums[vertex] += colour_of(at(face, corner == 1 ? 0.6F : 0.2F, corner == 2 ? 0.6F : 0.2F).data());
      ++counts[vertex];
    }
  }
  std::vector<Rgb> colours(sums.size());
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
    colours[vertex] = rgb_of(sums[vertex] / std::max(counts[vertex], 1.0F));
  return colours;
}

}  // namespace palatrace
