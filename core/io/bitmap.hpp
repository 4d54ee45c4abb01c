#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace palatrace {

/// For all of a scan's textures together. A scanner gives up to 8192 x 8192.
inline constexpr std::size_t max_texture_pixels = 150'000'000;

/// 8-bit pixels, row by row from the top, with a pixel's channels together.
struct Bitmap {
  int width_px = 0;
  int height_px = 0;
  int channels = 3;  ///< 3 for RGB, 1 for grey.
  std::vector<std::uint8_t> values;
};

/// Throws Error in the server build.
std::string png_bytes(const Bitmap& bitmap);

/// From the header alone. Nothing unless it is a PNG or JPEG, and nothing in the server build.
std::optional<std::size_t> encoded_pixel_count(std::string_view bytes);

/// A PNG or JPEG as RGB. Nothing where `encoded_pixel_count` gives nothing or too many, or the image is damaged.
std::optional<Bitmap> decode_bitmap(std::string_view bytes);

}  // namespace palatrace
