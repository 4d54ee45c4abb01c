#include "core/segmentation/borders.hpp"

#include <algorithm>

#include "core/mesh/face_cut.hpp"
#include "core/mesh/face_index.hpp"

namespace palatrace {
namespace {

constexpr double band_reach_mm = 1.2;
/// What a millimetre of border on flat ground costs, against area times the logarithm of the odds.
constexpr double border_cost_mm = 0.5;
constexpr double crease_curvature_per_mm = 0.5;
/// Odds past this are left as they are, which keeps the graph small.
constexpr float settled_margin = 5;

struct BandFace {
  Index face;
  LabelChoice choice;
};

std::vector<BandFace> border_band(const Mesh& surface, const FaceNeighbours& neighbours, const Labels& labels) {
  std::vector<BandFace> band;
  std::vector<Vec3> starts_mm;
  std::vector<char> in_band(labels.size(), 0);
  for (Index face = 0; face < labels.size(); ++face) {
    for (const Index other : neighbours[face]) {
      if (other == no_index || labels[other] == labels[face] || in_band[face]) continue;
      in_band[face] = 1;
      band.push_back({face, {labels[face], labels[other], 0.1F}});
      starts_mm.push_back(surface.centre_mm(face));
    }
  }
  for (std::size_t next = 0; next < band.size(); ++next) {
    const BandFace here = band[next];
    const Vec3 start_mm = starts_mm[next];
    if ((surface.centre_mm(here.face) - start_mm).norm() > band_reach_mm) continue;
    for (const Index other : neighbours[here.face]) {
      if (other == no_index || in_band[other]) continue;
      in_band[other] = 1;
      band.push_back({other, here.choice});
      starts_mm.push_back(start_mm);
    }
  }
  return band;
}

double parting_cost(const Mesh& surface, std::span<const Vec3> normals, Index face, int side, Index other) {
  const double bend_per_mm =
      concavity_per_mm(surface.centre_mm(other) - surface.centre_mm(face), smooth_normal(surface.faces[face], normals),
                       smooth_normal(surface.faces[other], normals));
  return border_cost_mm * surface.side_length_mm(face, side) *
         crease_discount(bend_per_mm, crease_curvature_per_mm, 0.1);
}

std::pair<Label, Label> ordered(const LabelChoice& choice) { return std::minmax(choice.best, choice.second); }

/// Meshing can leave a sealed void under a bracket. It takes the label of the crown that it lies in.
void label_voids(const Mesh& surface, std::span<const std::vector<Index>* const> loose_pieces, Labels& labels) {
  constexpr double deepest_mm = 2.5;
  if (loose_pieces.empty()) return;
  std::vector<Index> crown_faces = faces_where(surface, [&](Index face) { return is_tooth(labels[face]); });
  if (crown_faces.empty()) return;
  const FaceIndex crowns(surface, std::move(crown_faces));
  for (const std::vector<Index>* piece : loose_pieces) {
    std::map<Label, std::size_t> inside_counts;
    for (const Index face : *piece) {
      const auto [wall, distance_mm] = crowns.nearest(surface.centre_mm(face));

      if (distance_mm < deepest_mm && (surface.centre_mm(face) - surface.centre_mm(wall)).dot(surface.normal(wall)) < 0)
        ++inside_counts[labels[wall]];
    }
    for (const auto& [label, count] : inside_counts) {
      if (10 * count < 8 * piece->size()) continue;
      for (const Index face : *piece) labels[face] = label;
    }
  }
}

}  // namespace

Labels spread_labels(const Mesh& surface, const FaceNeighbours& neighbours, const Decimation& coarse,
                     const Labels& coarse_vertex_labels) {
  std::vector<Index> coarse_vertex(surface.vertices_mm.size(), no_index);
  for (Index vertex = 0; vertex < coarse.source_vertices.size(); ++vertex)
    coarse_vertex[coarse.source_vertices[vertex]] = vertex;

  Labels labels(surface.faces.size(), Label::gum);
  std::vector<char> reached(labels.size(), 0);
  for (Index face = 0; face < labels.size(); ++face) {
    for (const Index vertex : surface.faces[face]) {
      if (coarse_vertex[vertex] == no_index || std::exchange(reached[face], 1)) continue;
      labels[face] = coarse_vertex_labels[coarse_vertex[vertex]];
    }
  }
  fill_from_nearest(neighbours, std::move(reached), labels);
  return labels;
}

void refine_borders(const Mesh& surface, const FaceNeighbours& neighbours, const ChoicesAt& choices_at,
                    Labels& labels) {
  std::vector<BandFace> band = border_band(surface, neighbours, labels);
  std::vector<Index> faces(band.size());
  std::ranges::transform(band, faces.begin(), &BandFace::face);
  const auto choices = choices_at(faces);
  for (std::size_t i = 0; i < band.size(); ++i) band[i].choice = choices[i].value_or(band[i].choice);
  for (const BandFace& entry : band) labels[entry.face] = entry.choice.best;
  std::erase_if(band, [](const BandFace& entry) { return entry.choice.margin > settled_margin; });

  faces.resize(band.size());
  std::ranges::transform(band, faces.begin(), &BandFace::face);

  // Each face chooses between two labels, and inside is the higher. Faces with another pair count as fixed.
  const std::vector<Vec3> normals = vertex_normals(surface);
  const std::vector<bool> takes_higher =
      cut_faces(neighbours, faces,
                {.gain =
                     [&](Index node) {
                       const auto& [face, choice] = band[node];
                       return surface.area_mm2(face) * (choice.best > choice.second ? choice.margin : -choice.margin);
                     },
                 .border_cost =
                     [&](Index node, int side) {
                       return parting_cost(surface, normals, faces[node], side, neighbours[faces[node]][side]);
                     },
                 .is_inside =
                     [&](Index node, Index fixed) {
                       const auto [lower, higher] = ordered(band[node].choice);
                       return labels[fixed] == lower || labels[fixed] == higher ? std::optional(labels[fixed] == higher)
                                                                                : std::nullopt;
                     },
                 .are_linked = [&](Index node,
                                   Index other) { return ordered(band[node].choice) == ordered(band[other].choice); }});
  for (Index node = 0; node < band.size(); ++node) {
    const auto [lower, higher] = ordered(band[node].choice);
    labels[band[node].face] = takes_higher[node] ? higher : lower;
  }
}

void remove_islands(const Mesh& surface, const FaceNeighbours& neighbours, Labels& labels) {
  constexpr double least_gum_mm2 = 40;  // More than a bracket, which belongs to its crown.
  constexpr double least_rugae_mm2 = 20;
  std::vector<std::pair<double, std::vector<Index>>> regions;
  for (std::vector<Index>&faces :
       connected_regions(neighbours, [&](Index a, Index b) { return labels[a] == labels[b]; })) {
    const double area_mm2 = area_of_mm2(surface, faces);
    regions.emplace_back(area_mm2, std::move(faces));
  }
  std::ranges::sort(regions, std::greater{});

  std::map<Label, int> kept;
  std::vector<char> settled(labels.size(), 0);
  std::vector<const std::vector<Index>*> islands;
  for (const auto& [area_mm2, faces] : regions) {
    const Label label = labels[faces.front()];
    if (is_tooth(label) ? kept[label]++ == 0 : area_mm2 > (label == Label::gum ? least_gum_mm2 : least_rugae_mm2)) {
      for (const Index face : faces) settled[face] = 1;
    } else {
      islands.push_back(&faces);
    }
  }
  std::vector<const std::vector<Index>*> loose_pieces;
  for (const std::vector<Index>* faces : islands) {
    std::map<Label, int> contacts{{Label::gum, 0}};
    for (const Index face : *faces) {
      for (const Index other : neighbours[face]) {
        if (other != no_index && settled[other]) ++contacts[labels[other]];
      }
    }
    if (contacts.size() == 1 && contacts.at(Label::gum) == 0 && faces->size() >= 4) loose_pieces.push_back(faces);
    const Label around = std::ranges::max_element(contacts, {}, [](const auto& entry) { return entry.second; })->first;
    for (const Index face : *faces) {
      labels[face] = around;
      settled[face] = 1;
    }
  }
  label_voids(surface, loose_pieces, labels);
}

}  // namespace palatrace
