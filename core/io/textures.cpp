#include "core/io/textures.hpp"

#include <format>

#include "core/base/error.hpp"
#include "core/io/bitmap.hpp"

namespace palatrace {

void attach_textures(Scan& scan, Companions& companions) {
  Appearance& appearance = scan.appearance;
  const auto notify = [&](const std::string& cause) {
    const std::string notice = std::format("A texture {}, so the scan is shown without it.", cause);
    if (!std::ranges::contains(scan.notices, notice)) scan.notices.push_back(notice);
  };
  std::size_t pixels_left = max_texture_pixels;
  std::size_t bytes_left = max_texture_bytes;
  for (Texture& texture : appearance.textures) {
    const std::string* image = texture.bytes.empty() ? companions.find(texture.name, bytes_left) : &texture.bytes;
    if (image == nullptr || image->size() > bytes_left) {
      notify(std::format("is not beside it, or is past the limit of {} MB", max_texture_bytes / 1'000'000));
      texture.bytes.clear();
      continue;
    }
    const auto pixel_count = encoded_pixel_count(*image);
    if (!pixel_count) notify("is not a PNG or JPEG that this program can read");
    if (pixel_count > pixels_left) {
      notify(std::format("is past the limit of {} million pixels", max_texture_pixels / 1'000'000));
      texture.bytes.clear();
      continue;
    }
    pixels_left -= pixel_count.value_or(0);
    bytes_left -= image->size();
    texture.bytes = *image;
  }
  if (appearance.texture_points.empty() ||
      std::ranges::all_of(appearance.textures, [](const Texture& texture) { return texture.bytes.empty(); }))
    appearance = {std::move(appearance.vertex_colours), std::move(appearance.face_colours)};
}

TextureNumber texture_number(std::vector<Texture>& textures, std::string_view name) {
  constexpr std::ptrdiff_t most_textures = 1000;
  const auto number = std::ranges::find(textures, name, &Texture::name) - textures.begin();
  if (number == most_textures) throw ReadError(std::format("it is past the limit of {} textures", most_textures));
  if (number == std::ssize(textures)) textures.push_back({std::string(name), {}});
  return static_cast<TextureNumber>(number);
}

}  // namespace palatrace
