// What the server build has in place of the folder `libraries`.

#include "core/base/error.hpp"
#include "core/io/assimp_reader.hpp"
#include "core/io/bitmap.hpp"
#include "core/io/vtk_files.hpp"

namespace palatrace {
namespace {

[[noreturn]] void refuse_reading() { throw ReadError("the server build reads only PLY and OBJ"); }

[[noreturn]] void refuse_writing(const std::string& format) {
  throw Error("The server build cannot write " + format + " files. Use the full build for this.");
}

}  // namespace

MeshFile parse_with_assimp(std::string_view /*bytes*/, const std::string& /*extension*/, Companions& /*companions*/) {
  refuse_reading();
}
MeshFile parse_vtp(std::string_view /*bytes*/) { refuse_reading(); }
MeshFile parse_legacy_vtk(std::string_view /*bytes*/) { refuse_reading(); }
std::string vtp_bytes(const MeshFile& /*file*/) { refuse_writing("VTP"); }

std::string png_bytes(const Bitmap& /*bitmap*/) { refuse_writing("PNG"); }
std::optional<std::size_t> encoded_pixel_count(std::string_view /*bytes*/) { return std::nullopt; }
std::optional<Bitmap> decode_bitmap(std::string_view /*bytes*/) { return std::nullopt; }

}  // namespace palatrace
