#include "core/io/early_limits.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/io/mesh_file.hpp"
#include "core/io/ply_header.hpp"
#include "core/io/scan_source.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

/// Zero past the end.
std::size_t little_endian_at(std::string_view bytes, std::size_t at, std::size_t size) {
  return at + size <= bytes.size() ? unsigned_from_bytes(bytes.substr(at, size), std::endian::little) : 0;
}

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_face_bytes = 50;

/// Nothing unless the count in a binary STL's header fits the file's size.
std::optional<std::size_t> binary_face_count(std::string_view start, std::uintmax_t file_size) {
  const std::size_t count = little_endian_at(start, stl_header_bytes - 4, 4);
  const bool fits = file_size >= stl_header_bytes && (file_size - stl_header_bytes) / stl_face_bytes == count;
  return fits ? std::optional(count) : std::nullopt;
}

}  // namespace

void check_header(std::string_view extension, std::string_view start, std::uintmax_t file_size) {
  if (extension == ".ply") parse_ply_header(start, file_size);
  if (extension == ".stl") check_size(0, binary_face_count(start, file_size).value_or(0));
}

std::string_view checked_stl(std::string_view bytes) {
  if (const auto count = binary_face_count(bytes, bytes.size())) {
    check_size(0, *count);
    return bytes.substr(0, stl_header_bytes + *count * stl_face_bytes);
  }
  if (!bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 1000)).contains("endsolid"))
    throw ReadError("it is cut short, or is not an STL file");
  std::size_t loop_ends = 0;
  for_each_after(bytes, "loop", [&](std::string_view) { ++loop_ends; });
  check_size(0, loop_ends / 2);
  return bytes;
}

void check_gltf(std::string_view bytes) {
  if (bytes.starts_with("glTF") && bytes.size() > 20) bytes = bytes.substr(20, little_endian_at(bytes, 12, 4));
  const auto document = nlohmann::json::parse(bytes.substr(0, bytes.rfind('}') + 1), nullptr, false);
  if (document.is_discarded()) throw ReadError("it is cut short, or is not a glTF file");
  try {
    const auto& accessors = document.at("accessors");
    for (const auto& accessor : accessors) check_size(accessor.at("count"), 0);
    std::size_t corner_count = 0;
    for (const auto& mesh : document.at("meshes")) {
      for (const auto& part : mesh.at("primitives")) {
        const std::size_t list = part.contains("indices") ? part.at("indices") : part.at("attributes").at("POSITION");
        corner_count += accessors.at(list).at("count").get<std::size_t>();
      }
    }
    check_size(0, corner_count / 3);
  } catch (const nlohmann::json::exception&) {
    throw ReadError("it is damaged, or holds no surface in glTF 2");
  }
}

void check_3mf(std::string_view bytes) {
  // Each entry of the zip's directory, from its fifth byte. A size of all ones is given in its first extra field.
  for_each_after(bytes, "PK\x01\x02", [&](std::string_view entry) {
    const std::size_t name_size = little_endian_at(entry, 24, 2);
    if (entry.size() < 42 + name_size || !entry.substr(42, name_size).ends_with(".model")) return;
    std::size_t unpacked_bytes = little_endian_at(entry, 20, 4);
    if (unpacked_bytes == 0xFFFF'FFFF && little_endian_at(entry, 42 + name_size, 2) == 1)
      unpacked_bytes = little_endian_at(entry, 46 + name_size, 8);
    if (unpacked_bytes > max_file_bytes)
      throw ReadError(std::format("it unpacks to more than the limit of {} MB", max_file_bytes / 1'000'000));
  });
}

}  // namespace palatrace
