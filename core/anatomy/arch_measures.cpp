#include "core/anatomy/arch_measures.hpp"

#include "core/mesh/ray_caster.hpp"

namespace palatrace {
namespace {

/// Where a position holds both a primary tooth and its successor, the successor is measured.
const Crown* crown_at(const Arch& arch, Side side, int position) {
  for (const Dentition dentition : {Dentition::permanent, Dentition::primary}) {
    if (dentition == Dentition::primary && position > 5) break;
    if (const auto found = arch.crowns.find(Tooth(side, position, dentition)); found != arch.crowns.end())
      return &found->second;
  }
  return nullptr;
}

struct CrownPair {
  const Crown* right;
  const Crown* left;

  explicit operator bool() const { return right != nullptr && left != nullptr; }
  [[nodiscard]] Vec3 between(Vec3 Crown::* landmark) const { return (right->*landmark + left->*landmark) / 2; }
};

/// The lines' whole length, without their part along `ignored`.
MeasuredLength along(std::vector<std::array<Vec3, 2>> lines_mm, const Vec3& ignored = Vec3::Zero()) {
  double length_mm = 0;
  for (const auto& [from, to] : lines_mm) length_mm += (to - from - (to - from).dot(ignored) * ignored).norm();
  return {length_mm, std::move(lines_mm)};
}

std::optional<MeasuredLength> palatal_depth(const Mesh& mesh, const Arch& arch, const CrownPair& molars) {
  const Vec3 top_mm = molars.between(&Crown::tip_mm);
  const Vec3 down = -arch.jaw_from_scan.linear().row(2);
  const Pose local_from_scan{Eigen::Translation3d(-top_mm)};
  const std::vector<Index> near_faces = faces_where(mesh, [&](Index face) {
    return (mesh.vertices_mm[mesh.faces[face][0]] - top_mm).cross(down).squaredNorm() < square(10);
  });
  const auto hit = RayCaster(transformed(submesh(mesh, near_faces), local_from_scan)).cast(Vec3::Zero(), down);
  if (!hit) return std::nullopt;
  return along({{top_mm, top_mm + hit->distance_mm * down}});
}

}  // namespace

ArchMeasures measure_arch(const Mesh& mesh, const Arch& arch) {
  const Vec3 vertical = arch.jaw_from_scan.linear().row(2);
  const auto pair = [&](int position) {
    return CrownPair{crown_at(arch, Side::right, position), crown_at(arch, Side::left, position)};
  };
  const CrownPair centrals = pair(1);
  const CrownPair laterals = pair(2);
  const CrownPair canines = pair(3);
  const CrownPair molars = pair(6);

  ArchMeasures measures;
  for (const auto& [measure, crowns] : {std::pair{ArchMeasure::intercanine_width, canines},
                                        {ArchMeasure::interpremolar_width, pair(4)},
                                        {ArchMeasure::intermolar_width, molars}}) {
    if (crowns) measures[measure] = along({{crowns.right->tip_mm, crowns.left->tip_mm}});
  }
  if (molars && centrals) {
    const Vec3 front_mm = centrals.between(&Crown::mesial_contact_mm);
    const Vec3& right_mm = molars.right->mesial_contact_mm;
    const Vec3& left_mm = molars.left->mesial_contact_mm;
    const Vec3 forward = vertical.cross(unit_across(left_mm - right_mm, vertical));
    measures[ArchMeasure::arch_depth] = along({{front_mm, front_mm - (front_mm - right_mm).dot(forward) * forward}});
    if (laterals) {
      const Vec3& right_corner_mm = laterals.right->distal_contact_mm;
      const Vec3& left_corner_mm = laterals.left->distal_contact_mm;
      measures[ArchMeasure::arch_perimeter] = along({{right_mm, right_corner_mm},
                                                     {right_corner_mm, front_mm},
                                                     {front_mm, left_corner_mm},
                                                     {left_corner_mm, left_mm}},
                                                    vertical);
    }
  }
  if (centrals && laterals && canines) {
    measures[ArchMeasure::irregularity] = along({{canines.right->mesial_contact_mm, laterals.right->distal_contact_mm},
                                                 {laterals.right->mesial_contact_mm, centrals.right->distal_contact_mm},
                                                 {centrals.right->mesial_contact_mm, centrals.left->mesial_contact_mm},
                                                 {centrals.left->distal_contact_mm, laterals.left->mesial_contact_mm},
                                                 {laterals.left->distal_contact_mm, canines.left->mesial_contact_mm}},
                                                vertical);
  }
  if (molars) {
    if (auto depth = palatal_depth(mesh, arch, molars)) measures[ArchMeasure::palatal_depth] = std::move(*depth);
  }
  return measures;
}

}  // namespace palatrace
