#include "core/io/vtp_counts.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "core/base/error.hpp"
#include "core/io/mesh_file.hpp"
#include "core/io/number_stream.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

/// Of the tag with which `text` starts. Empty when it has none.
std::string_view attribute(std::string_view text, const std::string& name) {
  text = text.substr(0, text.find('>'));
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    std::string_view rest = trimmed(text.substr(at + name.size()));
    if (at == 0 || !is_space(text[at - 1]) || !rest.starts_with('=')) continue;
    rest = trimmed(rest.substr(1));
    return rest.empty() ? rest : trimmed(rest.substr(1, rest.find(rest.front(), 1) - 1));
  }
  return {};
}

std::size_t count_in(std::string_view tag, const std::string& name, std::size_t most, std::size_t otherwise = 0) {
  const std::string_view word = attribute(tag, name);
  return word.empty() ? otherwise : checked_count(word, most);
}

/// What follows the first `marker`. Empty when there is none.
std::string_view after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  return at == std::string_view::npos ? "" : text.substr(at + marker.size());
}

/// Tells how many numbers each array really stores, from the header before its data.
class StoredArrays {
 public:
  explicit StoredArrays(std::string_view bytes) {
    const std::string_view file_tag = after(bytes, "<VTKFile");
    word_bytes_ = attribute(file_tag, "header_type") == "UInt64" ? 8 : 4;
    order_ = attribute(file_tag, "byte_order") == "BigEndian" ? std::endian::big : std::endian::little;
    is_compressed_ = !attribute(file_tag, "compressor").empty();
    const std::string_view appended_tag = after(bytes, "<AppendedData");
    appended_is_raw_ = attribute(appended_tag, "encoding") == "raw";
    appended_ = after(appended_tag, "_");
  }

  /// At most. `tag` runs from the array's tag to the end of the file's text.
  [[nodiscard]] std::size_t number_count(std::string_view tag) const {
    const auto [data, is_raw] = data_of(tag);
    if (attribute(tag, "format") == "ascii") return (data.substr(0, data.find("</DataArray")).size() + 1) / 2;
    return 8 * byte_count(data, is_raw) / bits_of(tag);
  }

  /// Of an array of whole numbers. Zero for a compressed one, whose checksum guards it.
  [[nodiscard]] std::size_t number_at(std::string_view tag, std::size_t index) const {
    auto [data, is_raw] = data_of(tag);
    if (attribute(tag, "format") == "ascii") {
      for (; index > 0; --index) take_word(data);
      const std::string_view word = take_word(data);
      return checked_count(word.substr(0, word.find('<')), no_index);
    }
    const std::size_t size = attribute(tag, "type").ends_with("16") ? 2 : std::max<std::size_t>(bits_of(tag) / 8, 1);
    return is_compressed_ ? 0 : number_in(data, is_raw, word_bytes_ + index * size, size);
  }

 private:
  static std::size_t bits_of(std::string_view tag) {
    const std::string_view type = attribute(tag, "type");
    return type.ends_with("64") ? 64 : type.ends_with("32") ? 32 : type == "Bit" ? 1 : 8;
  }

  /// From the array's first byte on, and whether that is raw.
  [[nodiscard]] std::pair<std::string_view, bool> data_of(std::string_view tag) const {
    if (attribute(tag, "format") != "appended") return {trimmed(after(tag, ">")), false};
    return {appended_.substr(count_in(tag, "offset", appended_.size())), appended_is_raw_};
  }

  /// One word, or else the number of blocks, the size of each, that of the last, and each one's compressed size.
  [[nodiscard]] std::size_t byte_count(std::string_view data, bool is_raw) const {
    if (!is_compressed_) return at_most(header_word(data, is_raw, 0), data.size());
    const std::size_t block_count = at_most(header_word(data, is_raw, 0), data.size() / word_bytes_);
    if (block_count == 0) return 0;
    std::size_t packed_bytes = 0;
    for (std::size_t block = 0; block < block_count; ++block)
      packed_bytes += at_most(header_word(data, is_raw, 3 + block), data.size() - packed_bytes);
    constexpr std::size_t best_compression = 7000;  // LZMA's, on zeros.
    constexpr std::size_t usual_block_bytes = 1 << 20;
    const std::size_t most = std::min<std::size_t>(best_compression * packed_bytes, 24 * max_vertex_count);
    const std::size_t block_bytes = at_most(header_word(data, is_raw, 1), std::max(most, usual_block_bytes));
    const std::size_t last_bytes = at_most(header_word(data, is_raw, 2), block_bytes);
    return at_most((block_count - 1) * block_bytes + (last_bytes == 0 ? block_bytes : last_bytes), most);
  }

  [[nodiscard]] std::size_t header_word(std::string_view data, bool is_raw, std::size_t word) const {
    return number_in(data, is_raw, word * word_bytes_, word_bytes_);
  }

  [[nodiscard]] std::size_t number_in(std::string_view data, bool is_raw, std::size_t start, std::size_t size) const {
    if (is_raw) return unsigned_from_bytes(data.substr(at_most(start + size, data.size()) - size, size), order_);
    // Four letters of base 64 hold three bytes.
    const std::size_t end = at_most((start + size + 2) / 3 * 4, data.size());
    std::string letters(data.substr(start / 3 * 4, end - start / 3 * 4));
    using namespace boost::archive::iterators;
    using Bytes = transform_width<binary_from_base64<std::string::iterator>, 8, 6>;
    try {
      const std::string bytes(Bytes(letters.begin()), Bytes(letters.end()));
      return unsigned_from_bytes(std::string_view(bytes).substr(start % 3, size), order_);
    } catch (const dataflow_exception&) {
      throw ReadError("it is damaged: an array is not in base 64");
    }
  }

  std::size_t word_bytes_;
  std::endian order_;
  bool is_compressed_;
  bool appended_is_raw_;
  std::string_view appended_;
};

/// The element's text from its tag on. Empty when there is none, or it holds nothing.
std::string_view element(std::string_view text, const std::string& name) {
  text = after(text, "<" + name);
  const std::size_t end = text.find("</" + name);
  return end == std::string_view::npos ? "" : text.substr(0, end);
}

/// Every array in `arrays` must store `count` items, and if any are promised, there must be one when `is_needed`.
void check_arrays(const StoredArrays& stored, std::string_view arrays, std::size_t count, bool is_needed) {
  if (count == 0) return;
  if (is_needed && !arrays.contains("<DataArray")) at_most(count, 0);
  for_each_after(arrays, "<DataArray", [&](std::string_view tag) {
    at_most(count * count_in(tag, "NumberOfComponents", 64, 1), stored.number_count(tag));
  });
}

/// VTK allocates for as many corners as the last cell's offset says.
void check_last_offset(const StoredArrays& stored, std::string_view arrays, std::size_t cell_count) {
  if (cell_count == 0) return;
  std::size_t corner_count = 0;
  std::size_t last_offset = 0;
  for_each_after(arrays, "<DataArray", [&](std::string_view tag) {
    const std::string_view name = attribute(tag, "Name");
    if (name == "connectivity") corner_count = stored.number_count(tag);
    if (name == "offsets") last_offset = std::max(last_offset, stored.number_at(tag, cell_count - 1));
  });
  at_most(last_offset, corner_count);
}

}  // namespace

void check_vtp_counts(std::string_view bytes) {
  const StoredArrays stored(bytes);
  const std::string_view text = bytes.substr(0, bytes.find("<AppendedData"));
  for_each_after(element(text, "FieldData"), "Array", [&](std::string_view tag) {
    const std::size_t count =
        count_in(tag, "NumberOfTuples", bytes.size()) * count_in(tag, "NumberOfComponents", 64, 1);
    if (count > 0) at_most(count, stored.number_count(tag));
  });
  for_each_after(text, "<Piece", [&](std::string_view piece) {
    piece = piece.substr(0, piece.find("<Piece"));
    const std::size_t point_count = count_in(piece, "NumberOfPoints", no_index);
    std::size_t cell_count = 0;
    for (const std::string kind : {"Verts", "Lines", "Strips", "Polys"}) {
      const std::size_t count = count_in(piece, "NumberOf" + kind, no_index);
      check_arrays(stored, element(piece, kind), count, true);
      check_last_offset(stored, element(piece, kind), count);
      cell_count += count;
    }
    check_arrays(stored, element(piece, "Points"), point_count, true);
    check_arrays(stored, element(piece, "PointData"), point_count, false);
    check_arrays(stored, element(piece, "CellData"), cell_count, false);
    check_size(point_count, cell_count);
  });
}

}  // namespace palatrace
