#include "core/io/bitmap.hpp"

#include <png.h>
#include <turbojpeg.h>

#include <memory>

#include "core/base/error.hpp"

namespace palatrace {
namespace {

/// libpng's simplified interface, which reports failure by value.
struct Png : png_image {
  Png() : png_image{.version = PNG_IMAGE_VERSION} {}
  Png(const Png&) = delete;
  Png& operator=(const Png&) = delete;
  ~Png() { png_image_free(this); }
};

/// An image file whose header has been read.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes)
      : bytes_(reinterpret_cast<const unsigned char*>(bytes.data())), size_(bytes.size()) {
    if (png_image_begin_read_from_memory(&png_, bytes_, size_) != 0) {
      bitmap_ = {static_cast<int>(png_.width), static_cast<int>(png_.height)};
      return;
    }
    jpeg_.reset(tj3Init(TJINIT_DECOMPRESS));
    if (tj3DecompressHeader(jpeg_.get(), bytes_, size_) == 0)
      bitmap_ = {tj3Get(jpeg_.get(), TJPARAM_JPEGWIDTH), tj3Get(jpeg_.get(), TJPARAM_JPEGHEIGHT)};
  }

  [[nodiscard]] std::optional<std::size_t> pixel_count() const {
    if (bitmap_.width_px <= 0 || bitmap_.height_px <= 0) return std::nullopt;
    return static_cast<std::size_t>(bitmap_.width_px) * bitmap_.height_px;
  }

  std::optional<Bitmap> decode() && {
    if (!pixel_count() || pixel_count() > max_texture_pixels) return std::nullopt;
    bitmap_.values.resize(3 * *pixel_count());
    png_.format = PNG_FORMAT_RGB;
    const bool is_whole = jpeg_ ? tj3Decompress8(jpeg_.get(), bytes_, size_, bitmap_.values.data(), 0, TJPF_RGB) == 0
                                : png_image_finish_read(&png_, nullptr, bitmap_.values.data(), 0, nullptr) != 0;
    return is_whole ? std::optional(std::move(bitmap_)) : std::nullopt;
  }

 private:
  const unsigned char* bytes_;
  std::size_t size_;
  Png png_;
  std::unique_ptr<void, void (*)(void*)> jpeg_{nullptr, tj3Destroy};
  Bitmap bitmap_;
};

}  // namespace

std::string png_bytes(const Bitmap& bitmap) {
  Png png;
  png.width = bitmap.width_px;
  png.height = bitmap.height_px;
  png.format = bitmap.channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
  if (bitmap.values.size() != std::size_t{png.width} * png.height * PNG_IMAGE_SAMPLE_CHANNELS(png.format))
    throw Error("An image's pixels do not fit its size.");
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, bitmap.values.data(), 0, nullptr) == 0)
    throw Error(std::string("An image could not be made into a PNG: ") + png.message);
  bytes.resize(size);
  return bytes;
}

std::optional<std::size_t> encoded_pixel_count(std::string_view bytes) { return Decoder(bytes).pixel_count(); }

std::optional<Bitmap> decode_bitmap(std::string_view bytes) { return Decoder(bytes).decode(); }

}  // namespace palatrace
