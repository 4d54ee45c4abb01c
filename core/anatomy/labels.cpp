#include "core/anatomy/labels.hpp"

namespace palatrace {

std::map<Tooth, std::vector<Index>> faces_by_tooth(const Labels& labels) {
  std::array<std::vector<Index>, 256> by_label;
  for (Index face = 0; face < labels.size(); ++face) {
    if (is_tooth(labels[face])) by_label[std::to_underlying(labels[face])].push_back(face);
  }
  std::map<Tooth, std::vector<Index>> teeth;
  for (const Tooth tooth : all_teeth()) {
    if (!by_label[tooth.fdi()].empty()) teeth.emplace(tooth, std::move(by_label[tooth.fdi()]));
  }
  return teeth;
}

void renumber(Labels& labels, const Renumbering& renumbering) {
  if (renumbering.empty()) return;
  for (Label& label : labels) {
    const auto tooth = tooth_of(label);
    if (tooth && renumbering.contains(*tooth)) label = label_of(renumbering.at(*tooth));
  }
}

void append(LabelledMesh& whole, const Mesh& addition, Label label) {
  append(whole.mesh, addition);
  whole.labels.resize(whole.mesh.faces.size(), label);
}

LabelledMesh mirrored(LabelledMesh arch) {
  for (Vec3& vertex : arch.mesh.vertices_mm) vertex.x() = -vertex.x();
  for (Face& face : arch.mesh.faces) std::swap(face[1], face[2]);
  for (Label& label : arch.labels) {
    if (const auto tooth = tooth_of(label)) label = label_of(tooth->mirrored());
  }
  return arch;
}

}  // namespace palatrace
