#include "core/simulation/hard_cases/setup.hpp"

#include <algorithm>

#include "core/mesh/adjacency.hpp"
#include "core/simulation/healing.hpp"
#include "core/simulation/solids.hpp"

namespace palatrace {
namespace {

void displace(Mesh& mesh, const std::function<Vec3(const Vec3&)>& shift_mm) {
  for (Vec3& vertex : mesh.vertices_mm) vertex += shift_mm(vertex);
}

}  // namespace

Setup take_apart(const LabelledMesh& arch_in_jaw_frame) {
  LabelledMesh arch = arch_in_jaw_frame;
  const FaceNeighbours neighbours = face_neighbours(arch.mesh);
  for (const auto& region :
       connected_regions(neighbours, [&](Index a, Index b) { return arch.labels[a] == arch.labels[b]; })) {
    if (region.size() >= 12 || !is_tooth(arch.labels[region.front()])) continue;
    for (const Index face : region) arch.labels[face] = Label::gum;  // A stray speck.
  }
  const Mesh healed{healed_vertices(arch, is_tooth), arch.mesh.faces};
  const auto faces = faces_by_tooth(arch.labels);

  Setup setup{filtered(arch, [&](Index face) { return !is_tooth(arch.labels[face]); }), {}};
  for (const auto& [tooth, crown] : describe_arch(arch.mesh, arch.labels).crowns) {
    LooseCrown loose{tooth,        submesh(arch.mesh, faces.at(tooth)),
                     {},           submesh(healed, faces.at(tooth)),
                     Vec3::Zero(), crown.arch_axes};
    std::vector<std::pair<Index, Index>> rim;
    for (const Index face : faces.at(tooth)) {
      for (int i = 0; i < 3; ++i) {
        const Index other = neighbours[face][i];
        if (other != no_index && arch.labels[other] == arch.labels[face]) continue;
        rim.emplace_back(arch.mesh.faces[face][i], arch.mesh.faces[face][(i + 1) % 3]);
        loose.base_mm += healed.vertices_mm[rim.back().first];
      }
    }
    loose.base_mm /= static_cast<double>(std::max<std::size_t>(rim.size(), 1));
    const Vec3 apex_mm = loose.base_mm - 14 * crown.crown_axes.occlusal;
    for (const auto& [from, to] : rim) {
      const Vec3& a = healed.vertices_mm[from];
      const Vec3& b = healed.vertices_mm[to];
      add_quad(loose.shell, arch.mesh.vertices_mm[to], arch.mesh.vertices_mm[from], a, b);
      add_quad(loose.root, b, a, a + 0.3 * (apex_mm - a), b + 0.3 * (apex_mm - b));
    }
    setup.crowns.push_back(std::move(loose));
  }
  return setup;
}

LabelledMesh assemble(const Setup& setup) {
  LabelledMesh arch = setup.gum;
  for (const LooseCrown& crown : setup.crowns) {
    append(arch, crown.shell, label_of(crown.tooth));
    if (!crown.disturbed) continue;
    append(arch, crown.root, label_of(crown.tooth));
    append(arch, crown.socket, Label::gum);
  }
  return arch;
}

void extract(Setup& setup, Tooth tooth) {
  if (const LooseCrown* crown = setup.find(tooth)) append(setup.gum, crown->socket, Label::gum);
  std::erase_if(setup.crowns, [&](const LooseCrown& crown) { return crown.tooth == tooth; });
}

void move_crown(Setup& setup, LooseCrown& crown, const Eigen::Affine3d& motion, const Vec3& gum_shift_mm) {
  const Vec3 place_mm = crown.base_mm;
  const auto drag_mm = [&](const Vec3& point_mm) -> Vec3 {
    const double closeness = 1 - (point_mm - place_mm).squaredNorm() / square(11);
    return closeness > 0 ? Vec3(square(closeness) * gum_shift_mm) : Vec3::Zero();
  };
  displace(setup.gum.mesh, drag_mm);
  for (LooseCrown& other : setup.crowns) {
    if ((other.base_mm - place_mm).norm() > 13) continue;
    displace(other.socket, drag_mm);
    other.disturbed = true;
  }
  for (Mesh* part : {&crown.shell, &crown.root}) {
    for (Vec3& vertex : part->vertices_mm) vertex = motion * vertex;
  }
  crown.base_mm = motion * place_mm;
}

void close_space(Setup& setup, const LooseCrown& place, double length_mm) {
  const double width_mm = reach_mm(place, place.axes.mesial) + reach_mm(place, -place.axes.mesial);
  const auto shift_mm = [site_mm = place.base_mm, mesial = place.axes.mesial, width_mm,
                         length_mm](const Vec3& point_mm) -> Vec3 {
    const double behind = std::clamp(0.5 - (point_mm - site_mm).dot(mesial) / width_mm, 0.0, 1.0);
    const double this_side = std::clamp(point_mm.x() / (0.7 * site_mm.x()), 0.0, 1.0);
    return std::min(length_mm, 0.95 * width_mm) * behind * this_side * mesial;
  };
  displace(setup.gum.mesh, shift_mm);
  for (LooseCrown& crown : setup.crowns) {
    for (Mesh* part : {&crown.shell, &crown.root, &crown.socket}) displace(*part, shift_mm);
    crown.base_mm += shift_mm(crown.base_mm);
  }
}

double reach_mm(const LooseCrown& crown, const Vec3& direction) {
  double furthest_mm = 0;
  for (const Vec3& vertex : crown.shell.vertices_mm)
    furthest_mm = std::max(furthest_mm, (vertex - crown.base_mm).dot(direction));
  return furthest_mm;
}

}  // namespace palatrace
