#include "core/registration/jaw_surfaces.hpp"

namespace palatrace {
namespace {

/// Counts crossings of the line through the crowns, which is carried on straight back past the last of them.
bool is_inside_arch(std::span<const Eigen::Vector2d> outline_mm, const Vec3& point_mm) {
  bool inside = false;
  for (std::size_t i = 0; i + 1 < outline_mm.size(); ++i) {
    const Eigen::Vector2d& a = outline_mm[i];
    const Eigen::Vector2d& b = outline_mm[i + 1];
    if ((a.y() > point_mm.y()) == (b.y() > point_mm.y())) continue;
    if (point_mm.x() < a.x() + (point_mm.y() - a.y()) / (b.y() - a.y()) * (b.x() - a.x())) inside = !inside;
  }
  return inside;
}

std::vector<Index> find_palate(const Mesh& surface, std::span<const Vec3> normals, const Labels& labels,
                               const Arch& arch) {
  constexpr double soft_palate_mm = -48;  // Behind this, the palate moves with every breath.
  std::vector<Eigen::Vector2d> outline_mm;
  outline_mm.reserve(arch.crowns.size() + 2);
  for (const auto& [tooth, crown] : arch.crowns)
    outline_mm.emplace_back((arch.jaw_from_scan * crown.centre_mm).head<2>());
  outline_mm.insert(outline_mm.begin(), Eigen::Vector2d(outline_mm.front().x(), soft_palate_mm));
  outline_mm.emplace_back(outline_mm.back().x(), soft_palate_mm);

  const Vec3 occlusal = arch.jaw_from_scan.linear().row(2);
  std::vector<Index> faces;
  for (Index face = 0; face < labels.size(); ++face) {
    if (is_tooth(labels[face])) continue;
    const Vec3 centre_mm = arch.jaw_from_scan * surface.centre_mm(face);
    if (centre_mm.z() > 0 || !is_inside_arch(outline_mm, centre_mm)) continue;
    // A study model's base, and the plane that fills its vault, are not tissue: they face away, or are huge or flat.
    const Vec3 normal = surface.normal(face);
    const auto is_flat = [&](Index vertex) { return (normals[vertex] - normal).squaredNorm() < 1e-8; };
    if (normal.dot(occlusal) > -0.2 && surface.area_mm2(face) < 6 && !std::ranges::all_of(surface.faces[face], is_flat))
      faces.push_back(face);
  }
  return faces;
}

Arch in_frame(Arch arch, const std::optional<Pose>& frame) {
  arch.jaw_from_scan = frame.value_or(arch.jaw_from_scan);
  return arch;
}

std::vector<Index> fitted_faces(std::span<const Index> faces, const Marks& marks) {
  std::vector<Index> kept;
  std::ranges::copy_if(faces, std::back_inserter(kept), [&](Index face) { return !marks.keeps_out_of_fits(face); });
  return kept;
}

std::uint64_t fingerprint(const Mesh& surface, std::span<const Index> faces) {
  std::vector<double> values;
  values.reserve(faces.size());
  for (const Index face : faces) values.push_back(face + surface.vertices_mm[surface.faces[face][0]].sum());
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
}

}  // namespace

JawSurfaces::JawSurfaces(const Mesh& surface, const Labels& labels, const Corrections& corrections,
                         const std::optional<Pose>& fitting_frame)
    : arch(in_frame(describe_arch(surface, labels, corrections.notes.frames), fitting_frame)),
      marks(corrections.marks),
      normals(vertex_normals(surface)),
      palate_faces(fitted_faces(find_palate(surface, normals, labels, arch), marks)),
      palate(points_on(surface, palate_faces)) {
  for (const auto& [tooth, faces] : faces_by_tooth(labels)) {
    if (!arch.crowns.contains(tooth)) continue;
    crowns.emplace(tooth, points_on(surface, faces));
    crown_fingerprints.emplace(tooth, fingerprint(surface, fitted_faces(faces, marks)));
  }
}

std::vector<OrientedPoint> JawSurfaces::points_on(const Mesh& surface, std::span<const Index> faces) const {
  return sample_points(surface, normals, fitted_faces(faces, marks), arch.jaw_from_scan);
}

}  // namespace palatrace
