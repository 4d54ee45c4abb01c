#include "core/io/obj_ending.hpp"

#include <format>

#include "core/base/error.hpp"
#include "core/io/text.hpp"
#include "core/mesh/adjacency.hpp"
#include "core/mesh/point_index.hpp"
#include "core/mesh/welding.hpp"

namespace palatrace {
namespace {

/// MeshLab writes "Faces: 9" at the top, Open3D "number of triangles: 9", and Assimp "Mesh 'a' with 9 faces".
std::optional<std::size_t> promised_face_count(std::span<const std::string> comments) {
  std::optional<std::size_t> total;
  for (const std::string& comment : comments) {
    const std::string lower = lower_case(comment);
    std::string_view words = lower;
    if (words.starts_with("faces:") || words.starts_with("number of triangles:")) {
      words = words.substr(words.find(':') + 1);
    } else if (words.starts_with("mesh '") && words.contains("' with ")) {
      words = words.substr(words.rfind("' with ") + 7);
    } else {
      continue;
    }
    if (const auto count = parse_number<std::uint32_t>(take_word(words))) total = total.value_or(0) + *count;
  }
  return total;
}

/// Faces come after vertices, so a cut leaves vertices that carry the surface on past its open edge.
/// This is the share of the open edge where they do. Unused vertices elsewhere are ordinary untidiness.
double share_of_edge_that_goes_on(Mesh mesh) {
  const std::vector<Index> firsts = first_coincident_vertices(mesh.vertices_mm);
  std::vector<char> used(firsts.size(), 0);
  for (Face& face : mesh.faces) {
    for (Index& corner : face) used[corner = firsts[corner]] = 1;
  }
  std::vector<Vec3> unused;
  for (Index vertex = 0; vertex < used.size(); ++vertex) {
    if (!used[firsts[vertex]] && is_possible_place(mesh.vertices_mm[vertex]))
      unused.push_back(mesh.vertices_mm[vertex]);
  }
  if (unused.empty()) return 0;

  const PointIndex index(std::move(unused));
  const FaceNeighbours neighbours = face_neighbours(mesh);
  double open_count = 0;
  double continued_count = 0;
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    for (Index side = 0; side < 3 && !is_collapsed(mesh.faces[face]); ++side) {
      if (neighbours[face][side] != no_index) continue;
      const Vec3& start = mesh.vertices_mm[mesh.faces[face][side]];
      const Vec3& end = mesh.vertices_mm[mesh.faces[face][(side + 1) % 3]];
      ++open_count;
      if (index.nearest((start + end) / 2).distance_mm < 1.5 * (end - start).norm()) ++continued_count;
    }
  }
  return continued_count / std::max(open_count, 1.0);
}

}  // namespace

void check_obj_is_whole(const MeshFile& file, bool ends_with_line_end) {
  const auto promised = promised_face_count(file.comments);
  if (promised > file.mesh.faces.size())
    throw ReadError(
        std::format("it is cut short: it has {} of the {} faces that it promises", file.mesh.faces.size(), *promised));
  if (promised == file.mesh.faces.size()) return;
  if (share_of_edge_that_goes_on(file.mesh) > (ends_with_line_end ? 0.05 : 0.005))
    throw ReadError("it seems cut short: its vertices go on where its faces stop");
}

}  // namespace palatrace
