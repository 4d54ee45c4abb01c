#include "core/mesh/winding.hpp"

#include <cmath>
#include <utility>

#include "core/mesh/welding.hpp"

namespace palatrace {
namespace {

bool runs_along(const Face& face, Index from, Index to) {
  return (face[0] == from && face[1] == to) || (face[1] == from && face[2] == to) || (face[2] == from && face[0] == to);
}

bool wound_alike(const Face& first, const Face& second) {
  return !runs_along(second, first[0], first[1]) && !runs_along(second, first[1], first[2]) &&
         !runs_along(second, first[2], first[0]);
}

/// Where three or more faces share an edge, their pairing is arbitrary and says nothing about winding.
void cut_at_crowded_edges(const Mesh& mesh, FaceNeighbours& neighbours) {
  std::vector<Face> edges;
  for (const Face& face : mesh.faces) {
    for (Index i = 0; i < 3; ++i) edges.push_back({face[i], face[(i + 1) % 3], no_index});
  }
  const std::vector<Index> firsts = first_equal_faces(edges);
  std::vector<Index> uses(edges.size(), 0);
  for (const Index first : firsts) ++uses[first];
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    if (uses[firsts[edge]] > 2) neighbours[edge / 3][edge % 3] = no_index;
  }
}

/// Turns whole patches that already agree within themselves, so that one twisted face cannot turn what lies beyond it.
/// Returns the connected pieces.
std::vector<std::vector<Index>> make_consistent(const Mesh& mesh, const FaceNeighbours& neighbours,
                                                std::vector<char>& turned) {
  const auto patches =
      connected_regions(neighbours, [&](Index a, Index b) { return wound_alike(mesh.faces[a], mesh.faces[b]); });
  std::vector<Index> patch_of(mesh.faces.size());
  for (Index patch = 0; patch < patches.size(); ++patch) {
    for (const Index face : patches[patch]) patch_of[face] = patch;
  }
  std::vector<std::vector<Index>> pieces;
  std::vector<char> reached(patches.size(), 0);
  for (Index seed = 0; seed < patches.size(); ++seed) {
    if (std::exchange(reached[seed], 1)) continue;
    std::vector<Index>& piece = pieces.emplace_back(patches[seed]);
    for (std::size_t next = 0; next < piece.size(); ++next) {
      const Index face = piece[next];
      for (const Index other : neighbours[face]) {
        if (other == no_index || std::exchange(reached[patch_of[other]], 1)) continue;
        for (const Index member : patches[patch_of[other]]) turned[member] = turned[face] ? 0 : 1;
        piece.append_range(patches[patch_of[other]]);
      }
    }
  }
  return pieces;
}

/// From -1 to 1, and positive when the faces look outward. A scan is an open shell, so its volume has no sign. But
/// nearby faces that look in opposite directions are mostly the two sides of a tooth or a ridge, and stand back to
/// back.
double outwardness(const Mesh& mesh, std::span<const Index> faces, const std::vector<char>& turned) {
  constexpr std::size_t sample_count = 800;
  std::vector<std::pair<Vec3, Vec3>> samples;
  for (std::size_t i = 0; i < faces.size(); i += faces.size() / sample_count + 1) {
    samples.emplace_back(mesh.centre_mm(faces[i]), mesh.normal(faces[i]) * (turned[faces[i]] ? -1 : 1));
  }
  const auto count = static_cast<double>(samples.size());
  Vec3 mean_mm = Vec3::Zero();
  for (const auto& [centre_mm, normal] : samples) mean_mm += centre_mm / count;
  double reach_mm2 = 0;  // About a tooth's width, in whatever unit the file has.
  for (const auto& [centre_mm, normal] : samples)
    reach_mm2 += square(0.4) * (centre_mm - mean_mm).squaredNorm() / count;

  double votes = 0;
  double turnout = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (const auto& [centre_mm, normal] : std::span(samples).first(i)) {
      const double opposition = -normal.dot(samples[i].second);
      if (opposition <= 0) continue;
      const Vec3 apart_mm = centre_mm - samples[i].first;
      const double vote =
          opposition * std::exp(-apart_mm.squaredNorm() / reach_mm2) * apart_mm.dot(normal - samples[i].second);
      votes += vote;
      turnout += std::abs(vote);
    }
  }
  return turnout > 0 ? votes / turnout : 0;
}

}  // namespace

std::vector<char> inward_faces(const Mesh& mesh, FaceNeighbours neighbours) {
  std::vector<char> turned(mesh.faces.size(), 0);
  const auto turn = [&](std::span<const Index> faces) {
    for (const Index face : faces) turned[face] = turned[face] ? 0 : 1;
  };
  auto pieces = make_consistent(mesh, neighbours, turned);
  if (std::ranges::contains(turned, 1)) {
    std::ranges::fill(turned, 0);
    cut_at_crowded_edges(mesh, neighbours);
    pieces = make_consistent(mesh, neighbours, turned);
  }

  // Pieces that the file wound in one way are judged together: a strip of gum alone has no telling shape.
  std::vector<Index> orderly_faces;
  std::size_t surface_faces = 0;
  for (const std::vector<Index>& piece : pieces) {
    if (is_collapsed(mesh.faces[piece.front()])) continue;
    surface_faces += piece.size();
    const auto turned_count =
        static_cast<std::size_t>(std::ranges::count_if(piece, [&](Index face) { return turned[face] != 0; }));
    if (2 * turned_count > piece.size()) turn(piece);
    if (10 * std::min(turned_count, piece.size() - turned_count) < piece.size()) {
      orderly_faces.append_range(piece);
    } else if (outwardness(mesh, piece, turned) < 0) {
      turn(piece);
    }
  }
  if (2 * orderly_faces.size() > surface_faces && outwardness(mesh, orderly_faces, turned) < 0) turn(orderly_faces);
  return turned;
}

}  // namespace palatrace
