#include "core/mesh/adjacency.hpp"
#include "core/simulation/hard_cases/hard_case.hpp"
#include "core/simulation/solids.hpp"

namespace palatrace {
namespace {

struct TeethExtent {
  Eigen::AlignedBox3d box_mm;
  std::vector<Vec3> centres_mm;

  [[nodiscard]] double distance_in_plane_mm(const Vec3& point_mm) const {
    double least_mm2 = std::numeric_limits<double>::infinity();
    for (const Vec3& centre_mm : centres_mm)
      least_mm2 = std::min(least_mm2, (point_mm - centre_mm).head<2>().squaredNorm());
    return std::sqrt(least_mm2);
  }
};

TeethExtent teeth_extent(const LabelledMesh& arch) {
  TeethExtent extent;
  for (const auto& [tooth, faces] : faces_by_tooth(arch.labels)) {
    Eigen::AlignedBox3d crown_mm;
    for (const Index face : faces) crown_mm.extend(arch.mesh.centre_mm(face));
    extent.box_mm.extend(crown_mm);
    extent.centres_mm.emplace_back(crown_mm.center());
  }
  return extent;
}

void cut_away(LabelledMesh& arch, const TeethExtent& teeth, bool holes, Random& random) {
  const double palate_kept_mm = random.chance(0.15) ? random.uniform(9, 16) : 100;
  const double back_mm = random.chance(0.4) ? teeth.box_mm.min().y() - random.uniform(-1, 6) : -100;
  const double floor_mm = random.chance(0.1) ? random.uniform(-14, -8) : -100;
  std::vector<std::pair<Vec3, double>> gaps;
  while (holes && random.chance(0.7))
    gaps.emplace_back(arch.mesh.centre_mm(random.index(arch.labels.size())), random.uniform(0.7, 2.5));
  arch = filtered(arch, [&](Index face) {
    const Vec3 centre_mm = arch.mesh.centre_mm(face);
    if (std::ranges::any_of(gaps, [&](const auto& gap) { return (centre_mm - gap.first).norm() < gap.second; }))
      return false;
    return is_tooth(arch.labels[face]) ||
           (centre_mm.y() > back_mm && centre_mm.z() > floor_mm &&
            (palate_kept_mm > 50 || teeth.distance_in_plane_mm(centre_mm) < palate_kept_mm));
  });
}

/// A prism under the arch. Its top may lie above the vault and so fill part of the palate.
void add_base(LabelledMesh& arch, const TeethExtent& teeth, Random& random) {
  const double top_mm = random.uniform(-17, -8);
  const double bottom_mm = top_mm - random.uniform(3, 18);
  const double margin_mm = random.uniform(1, 7);
  const int sides = random.chance(0.5) ? 7 : 28;
  const Vec3 middle_mm(0, teeth.box_mm.center().y(), top_mm);
  const auto normal = [&](int side) {
    const double angle_rad = 2 * std::numbers::pi * side / sides;
    return Vec3(std::sin(angle_rad), -std::cos(angle_rad), 0);
  };
  const auto support_mm = [&](int side) {
    double furthest_mm = 0;
    for (const Vec3& centre_mm : teeth.centres_mm)
      furthest_mm = std::max(furthest_mm, (centre_mm - middle_mm).dot(normal(side)));
    return furthest_mm + 5 + margin_mm;
  };
  Mesh base{{middle_mm, Vec3(0, middle_mm.y(), bottom_mm)}, {}};
  for (int side = 0; side < sides; ++side) {
    const Mat3 planes =
        (Mat3() << normal(side).transpose(), normal(side + 1).transpose(), Vec3::UnitZ().transpose()).finished();
    const Vec3 corner_mm = middle_mm + planes.inverse() * Vec3(support_mm(side), support_mm(side + 1), 0);
    base.vertices_mm.insert(base.vertices_mm.end(), {corner_mm, Vec3(corner_mm.x(), corner_mm.y(), bottom_mm)});
    const auto here = static_cast<Index>(2 + 2 * side);
    const auto next = static_cast<Index>(2 + 2 * ((side + 1) % sides));
    base.faces.insert(base.faces.end(),
                      {{0, here, next}, {1, next + 1, here + 1}, {here, here + 1, next + 1}, {here, next + 1, next}});
  }
  arch = filtered(arch, [&](Index face) { return arch.mesh.centre_mm(face).z() > bottom_mm + 1; });
  append(arch, base, Label::gum);
}

/// Walls from the scan's rim straight down to one level, as a base that follows the trimmed outline.
void add_walls(LabelledMesh& arch, const TeethExtent& teeth, Random& random) {
  const double flare = random.uniform(0, 0.1);
  double bottom_mm = 0;
  for (const Vec3& vertex : arch.mesh.vertices_mm) bottom_mm = std::min(bottom_mm, vertex.z());
  bottom_mm -= random.uniform(1, 12);
  const auto foot_mm = [&](const Vec3& point_mm) {
    const Vec3 spread_mm = point_mm + flare * (point_mm - teeth.box_mm.center());
    return Vec3(spread_mm.x(), spread_mm.y(), bottom_mm);
  };
  const FaceNeighbours neighbours = face_neighbours(arch.mesh);
  Mesh walls;
  for (Index face = 0; face < neighbours.size(); ++face) {
    for (int i = 0; i < 3; ++i) {
      if (neighbours[face][i] != no_index || is_tooth(arch.labels[face])) continue;
      const Vec3& from_mm = arch.mesh.vertices_mm[arch.mesh.faces[face][i]];
      const Vec3& to_mm = arch.mesh.vertices_mm[arch.mesh.faces[face][(i + 1) % 3]];
      const bool is_gum_line = from_mm.z() > -8 && teeth.distance_in_plane_mm(from_mm) < 7;
      if (!is_gum_line) add_quad(walls, to_mm, from_mm, foot_mm(from_mm), foot_mm(to_mm));
    }
  }
  append(arch, walls, Label::gum);
}

void add_scrap(LabelledMesh& arch, Random& random) {
  const Vec3 source_mm = arch.mesh.centre_mm(random.index(arch.labels.size()));
  const double radius_mm = random.uniform(2, 7);
  const LabelledMesh scrap = filtered(arch, [&](Index face) {
    return !is_tooth(arch.labels[face]) && (arch.mesh.centre_mm(face) - source_mm).norm() < radius_mm;
  });
  const Vec3 rotation_rad = random.normal_vector(1);
  append(arch, transformed(scrap.mesh, motion_about(source_mm, rotation_rad, random.normal_vector(6))), Label::gum);
}

}  // namespace

void reshape_jaw(Mesh& mesh, Random& random) {
  const double size = 1 + random.normal(0.03);
  const Vec3 scale = size * (Vec3::Ones() + random.normal_vector(0.04).cwiseProduct(Vec3(1, 1, 1.8)));
  const double taper_per_mm = random.normal(0.002);
  const double noise_mm = random.chance(0.4) ? random.uniform(0, 0.04) : 0;
  struct Wave {
    Vec3 frequency_per_mm;
    Vec3 amplitude_mm;
    double phase_rad;
  };
  std::vector<Wave> waves;
  for (const double frequency_per_mm : {0.06, 0.1, 0.2, 0.5, 1.2, 2.5}) {
    waves.push_back(
        {frequency_per_mm * random.direction(), random.normal_vector(0.035 / frequency_per_mm), random.uniform(0, 7)});
  }
  // The noise too is a function of place, so that parts which touch stay together.
  for (int i = 0; i < 2 && noise_mm > 0; ++i)
    waves.push_back({random.normal_vector(30), random.normal_vector(noise_mm), 0});
  for (Vec3& vertex : mesh.vertices_mm) {
    Vec3 moved_mm = vertex;
    for (const Wave& wave : waves)
      moved_mm += wave.amplitude_mm * std::sin(static_cast<float>(wave.frequency_per_mm.dot(vertex) + wave.phase_rad));
    moved_mm.x() *= 1 + taper_per_mm * (vertex.y() + 20);
    vertex = moved_mm.cwiseProduct(scale);
  }
}

void vary_scan(LabelledMesh& arch, Random& random) {
  const TeethExtent teeth = teeth_extent(arch);
  const bool has_base = random.chance(0.3);
  cut_away(arch, teeth, !has_base && random.chance(0.15), random);
  if (random.chance(0.08)) add_scrap(arch, random);
  reshape_jaw(arch.mesh, random);
  if (has_base) (random.chance(0.6) ? add_base : add_walls)(arch, teeth, random);
}

}  // namespace palatrace
