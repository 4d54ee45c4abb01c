#include "core/simulation/treatment.hpp"

#include "core/anatomy/arch.hpp"
#include "core/simulation/healing.hpp"

namespace palatrace {
namespace {

/// For each vertex, the label of a tooth that it touches, or else gum.
Labels vertex_owners(const LabelledMesh& arch) {
  Labels owners(arch.mesh.vertices_mm.size(), Label::gum);
  for (std::size_t face = 0; face < arch.labels.size(); ++face) {
    if (!tooth_of(arch.labels[face])) continue;
    for (const Index corner : arch.mesh.faces[face]) owners[corner] = arch.labels[face];
  }
  return owners;
}

void heal_over(LabelledMesh& arch, Tooth tooth) {
  arch.mesh.vertices_mm = healed_vertices(arch, [&](Label label) { return label == label_of(tooth); });
  std::ranges::replace(arch.labels, label_of(tooth), Label::gum);
}

/// Brackets, bands, wear and overgrown gum, none of which moves the crown.
void alter_crown(LabelledMesh& scan, const Labels& owners, std::span<const Vec3> normals, const Treatment& treatment,
                 Tooth tooth, const Crown& crown) {
  const Mat3 axes = crown.crown_axes.columns();
  std::vector<Index> vertices;
  Eigen::AlignedBox3d box_mm;
  for (Index vertex = 0; vertex < owners.size(); ++vertex) {
    if (owners[vertex] != label_of(tooth)) continue;
    vertices.push_back(vertex);
    box_mm.extend(axes.transpose() * (scan.mesh.vertices_mm[vertex] - crown.centre_mm));
  }
  const Eigen::AlignedBox3d after_wear_mm(box_mm.min() + Vec3(0.25, 0, 0), box_mm.max() - Vec3(0.25, 0, 0.5));
  const double gum_level_mm = box_mm.min().z() + box_mm.sizes().z() / 3;
  const auto local_mm = [&](const Vec3& point_mm) -> Vec3 { return axes.transpose() * (point_mm - crown.centre_mm); };
  for (Index face = 0; face < scan.labels.size() && treatment.overgrown.contains(tooth); ++face) {
    if (scan.labels[face] == label_of(tooth) && local_mm(scan.mesh.centre_mm(face)).z() < gum_level_mm)
      scan.labels[face] = Label::gum;
  }
  for (const Index vertex : vertices) {
    Vec3& point_mm = scan.mesh.vertices_mm[vertex];
    const Vec3 at_mm = local_mm(point_mm);
    const bool is_side = std::abs(normals[vertex].dot(axes.col(2))) < 0.6;
    if (treatment.brackets.contains(tooth) && at_mm.y() >= 0 && std::abs(at_mm.x()) < 1.7 && std::abs(at_mm.z()) < 1.5)
      point_mm += 1.8 * axes.col(1);
    if (treatment.bands.contains(tooth) && is_side && at_mm.z() < 0.5) point_mm += 0.25 * normals[vertex];
    if (treatment.worn.contains(tooth))
      point_mm += axes * (at_mm.cwiseMax(after_wear_mm.min()).cwiseMin(after_wear_mm.max()) - at_mm);
    if (treatment.overgrown.contains(tooth))
      point_mm += 0.6 * smooth_step(at_mm.z(), gum_level_mm, gum_level_mm - 0.6) * normals[vertex];
  }
}

/// How the gum follows the teeth that it is attached to.
class Drag {
 public:
  struct Pull {
    Vec3 shift_mm;
    double from_teeth_mm;
  };

  Drag(const LabelledMesh& arch, const Labels& owners, const std::map<Tooth, Pose>& movements) {
    for (std::size_t face = 0; face < arch.labels.size(); ++face) {
      if (tooth_of(arch.labels[face])) continue;
      for (const Index corner : arch.mesh.faces[face]) {
        const auto tooth = tooth_of(owners[corner]);
        const Vec3& point_mm = arch.mesh.vertices_mm[corner];
        if (!tooth || std::ranges::any_of(anchors_, [&](const Anchor& anchor) {
              return (anchor.point_mm - point_mm).squaredNorm() < square(0.5);
            }))
          continue;
        anchors_.push_back({point_mm, movements.at(*tooth) * point_mm - point_mm});
      }
    }
  }

  [[nodiscard]] Pull at(const Vec3& point_mm, const TissueChange& tissue) const {
    Vec3 sum_mm = Vec3::Zero();
    double weights = 1e-30;
    double nearest_mm2 = 1e6;
    for (const Anchor& anchor : anchors_) {
      const double distance_mm2 = (anchor.point_mm - point_mm).squaredNorm();
      const double weight = 1 / square(distance_mm2 + 0.01);
      sum_mm += weight * anchor.shift_mm;
      weights += weight;
      nearest_mm2 = std::min(nearest_mm2, distance_mm2);
    }
    return {sum_mm / weights * std::exp(-std::pow(std::sqrt(nearest_mm2) / tissue.drag_reach_mm, tissue.drag_power)),
            std::sqrt(nearest_mm2)};
  }

 private:
  struct Anchor {
    Vec3 point_mm;
    Vec3 shift_mm;
  };
  std::vector<Anchor> anchors_;
};

void add_scanner_error(Mesh& mesh, const Labels& owners, const Arch& arch, const Treatment& treatment, Random& random) {
  constexpr double half_width_mm = 30;
  const std::vector<Vec3> normals = vertex_normals(mesh);
  const Vec3 bend_mm = treatment.bend_mm * random.direction();
  const Vec3 across = arch.jaw_from_scan.linear().row(0);
  const SmoothField ripple(2, random);
  const auto share_across = [&](const Vec3& point_mm) { return (arch.jaw_from_scan * point_mm).x() / half_width_mm; };
  for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
    Vec3& point_mm = mesh.vertices_mm[vertex];
    Vec3 error_mm = square(share_across(point_mm)) * bend_mm;
    if (const auto tooth = tooth_of(owners[vertex]); tooth && !treatment.bend_strains && arch.crowns.contains(*tooth)) {
      const Vec3& centre_mm = arch.crowns.at(*tooth).centre_mm;
      const Vec3 turn_rad = 2 * share_across(centre_mm) / half_width_mm * across.cross(bend_mm);
      error_mm = square(share_across(centre_mm)) * bend_mm + turn_rad.cross(point_mm - centre_mm);
    }
    point_mm +=
        error_mm + (random.normal(treatment.noise_mm) + treatment.ripple_mm * ripple(point_mm)) * normals[vertex];
  }
}

void relabel_stretched_faces(LabelledMesh& arch, const Labels& owners, const std::map<Tooth, Pose>& movements) {
  for (std::size_t face = 0; face < arch.labels.size(); ++face) {
    const auto tooth = tooth_of(arch.labels[face]);
    const auto moves_otherwise = [&](Index corner) {
      return !movements.at(*tooth_of(owners[corner])).isApprox(movements.at(*tooth));
    };
    if (tooth && std::ranges::any_of(arch.mesh.faces[face], moves_otherwise)) arch.labels[face] = Label::gum;
  }
}

}  // namespace

TreatedArch simulate_treatment(const LabelledMesh& before, const Treatment& treatment) {
  Random random(treatment.seed);
  const Arch arch = describe_arch(before.mesh, before.labels);
  const Mat3 scan_from_jaw = arch.jaw_from_scan.linear().transpose();
  TreatedArch treated{before, Pose::Identity(), {}};
  LabelledMesh& scan = treated.scan;
  for (const Tooth tooth : treatment.extracted) heal_over(scan, tooth);
  for (const auto& [tooth, faces] : faces_by_tooth(scan.labels)) {
    treated.movements[tooth] = treatment.movements.contains(tooth) ? treatment.movements.at(tooth) : Pose::Identity();
  }

  const Labels owners = vertex_owners(scan);
  const std::vector<Vec3> normals = vertex_normals(scan.mesh);
  const Drag drag(scan, owners, treated.movements);
  const TissueField tissue(treatment.tissue, random);
  for (const auto& [tooth, crown] : arch.crowns) alter_crown(scan, owners, normals, treatment, tooth, crown);
  const Vec3 left_half_shift_mm = treatment.tissue.split_mm / 2 * scan_from_jaw.col(0);
  for (auto& [tooth, movement] : treated.movements)
    movement.pretranslate((tooth.side() == Side::left ? 1 : -1) * left_half_shift_mm);

  for (std::size_t vertex = 0; vertex < owners.size(); ++vertex) {
    Vec3& point_mm = scan.mesh.vertices_mm[vertex];
    if (const auto tooth = tooth_of(owners[vertex])) {
      point_mm = treated.movements.at(*tooth) * point_mm;
      continue;
    }
    const Vec3 in_jaw_mm = arch.jaw_from_scan * point_mm;
    const Drag::Pull pull = drag.at(point_mm, treatment.tissue);
    point_mm +=
        pull.shift_mm + std::tanh(in_jaw_mm.x()) * left_half_shift_mm +
        scan_from_jaw * tissue.shift_mm(in_jaw_mm, scan_from_jaw.transpose() * normals[vertex], pull.from_teeth_mm);
  }
  relabel_stretched_faces(scan, owners, treated.movements);

  add_scanner_error(scan.mesh, owners, arch, treatment, random);
  if (treatment.random_pose) treated.pre_from_post = random.pose(30);
  scan.mesh = transformed(std::move(scan.mesh), treated.pre_from_post.inverse());
  return treated;
}

std::map<Tooth, Pose> random_movements(const LabelledMesh& arch, double largest_mm, double largest_deg,
                                       std::uint64_t seed) {
  Random random(seed);
  std::map<Tooth, Pose> movements;
  for (const auto& [tooth, crown] : describe_arch(arch.mesh, arch.labels).crowns) {
    const auto draw = [&](double largest) -> Vec3 {
      const double size = random.uniform(0, largest);
      return size * random.direction();
    };
    const Vec3 turn_rad = draw(radians(largest_deg));
    movements[tooth] = motion_about(crown.centre_mm, turn_rad, draw(largest_mm));
  }
  return movements;
}

std::map<Tooth, Pose> planned_movements(const LabelledMesh& arch, Mechanics mechanics, double largest_mm,
                                        std::uint64_t seed) {
  const Arch described = describe_arch(arch.mesh, arch.labels);
  const Vec3 forward = described.jaw_from_scan.linear().row(1);
  std::map<Tooth, Pose> movements = random_movements(arch, 0.2 * largest_mm, 8, seed);
  for (auto& [tooth, movement] : movements) {
    const bool is_front = tooth.position() <= 3;
    movement.pretranslate(largest_mm * (mechanics == Mechanics::retraction
                                            ? (is_front ? -1 : 0.4) * forward
                                            : (is_front ? 0.3 : 1) * described.crowns.at(tooth).arch_axes.buccal));
  }
  return movements;
}

}  // namespace palatrace
