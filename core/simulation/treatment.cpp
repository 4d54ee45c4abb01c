#include "core/simulation/treatment.hpp"

#include "core/anatomy/arch.hpp"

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

/// Stretches the crown's faces over its socket as a membrane of gum.
void heal_over(LabelledMesh& arch, Tooth tooth) {
  std::vector<Vec3>& vertices_mm = arch.mesh.vertices_mm;
  std::map<Index, std::vector<Index>> neighbours;
  for (std::size_t face = 0; face < arch.labels.size(); ++face) {
    if (arch.labels[face] != label_of(tooth)) continue;
    const Face& corners = arch.mesh.faces[face];
    for (int i = 0; i < 3; ++i) neighbours[corners[i]].push_back(corners[(i + 1) % 3]);
  }
  for (std::size_t face = 0; face < arch.labels.size(); ++face) {
    if (arch.labels[face] == label_of(tooth)) {
      arch.labels[face] = Label::gum;
    } else {
      for (const Index corner : arch.mesh.faces[face]) neighbours.erase(corner);
    }
  }
  for (std::size_t round = 0; round < 50 + neighbours.size() / 2; ++round) {
    for (const auto& [vertex, ring] : neighbours) {
      Vec3 sum_mm = Vec3::Zero();
      for (const Index other : ring) sum_mm += vertices_mm[other];
      vertices_mm[vertex] = sum_mm / static_cast<double>(ring.size());
    }
  }
}

void add_bracket(Mesh& mesh, const Labels& owners, Tooth tooth, const Crown& crown) {
  const ToothAxes& axes = crown.crown_axes;
  for (std::size_t vertex = 0; vertex < owners.size(); ++vertex) {
    const Vec3 offset_mm = mesh.vertices_mm[vertex] - crown.centre_mm;
    if (owners[vertex] != label_of(tooth) || offset_mm.dot(axes.buccal) < 0) continue;
    if (std::abs(offset_mm.dot(axes.mesial)) < 1.7 && std::abs(offset_mm.dot(axes.occlusal)) < 1.5)
      mesh.vertices_mm[vertex] += 1.8 * axes.buccal;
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

  [[nodiscard]] Pull at(const Vec3& point_mm, double reach_mm) const {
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
    return {sum_mm / weights * bump(std::sqrt(nearest_mm2), reach_mm), std::sqrt(nearest_mm2)};
  }

 private:
  struct Anchor {
    Vec3 point_mm;
    Vec3 shift_mm;
  };
  std::vector<Anchor> anchors_;
};

void add_scanner_error(Mesh& mesh, const Pose& jaw_from_scan, const Treatment& treatment, Random& random) {
  constexpr double half_width_mm = 30;
  const std::vector<Vec3> normals = vertex_normals(mesh);
  const Vec3 bend_mm = treatment.bend_mm * random.direction();
  for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
    Vec3& point_mm = mesh.vertices_mm[vertex];
    point_mm += square((jaw_from_scan * point_mm).x() / half_width_mm) * bend_mm +
                random.normal(treatment.noise_mm) * normals[vertex];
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
  for (const Tooth tooth : treatment.brackets) add_bracket(scan.mesh, owners, tooth, arch.crowns.at(tooth));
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
    const Drag::Pull pull = drag.at(point_mm, treatment.tissue.drag_reach_mm);
    point_mm +=
        pull.shift_mm + std::tanh(in_jaw_mm.x()) * left_half_shift_mm +
        scan_from_jaw * tissue.shift_mm(in_jaw_mm, scan_from_jaw.transpose() * normals[vertex], pull.from_teeth_mm);
  }
  relabel_stretched_faces(scan, owners, treated.movements);

  add_scanner_error(scan.mesh, arch.jaw_from_scan, treatment, random);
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

}  // namespace palatrace
