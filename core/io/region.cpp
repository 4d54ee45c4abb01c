#include "core/io/region.hpp"

#include <format>

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/mesh/face_index.hpp"
#include "core/mesh/welding.hpp"

namespace palatrace {

std::vector<Index> read_region(const std::filesystem::path& path, const Scan& scan) {
  // As the files hold them, since a piece's size says nothing of its unit.
  const Mesh piece = original_mesh_file(read_scan(path)).mesh;
  const Mesh whole = original_mesh_file(scan).mesh;
  const FaceIndex index(whole, faces_where(whole, [&](Index face) { return !is_collapsed(scan.surface.faces[face]); }));

  std::vector<Index> faces;
  for (Index face = 0; face < piece.faces.size(); ++face) {
    const auto [nearest, distance] = index.nearest(piece.centre_mm(face));
    if (square(distance) <= 0.01 * piece.area_mm2(face)) faces.push_back(nearest);
  }
  // Some programs split the faces along a cut.
  if (10 * faces.size() < 8 * piece.faces.size()) {
    throw UsageError(
        std::format("{}: it is not a piece of {}. Cut it out of that scan, without moving or remeshing it.",
                    path_text(path), scan.file_name));
  }
  std::ranges::sort(faces);
  faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
  return faces;
}

}  // namespace palatrace
