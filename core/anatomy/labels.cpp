#include "core/anatomy/labels.hpp"

#include <algorithm>

namespace palatrace {

bool labels_lower_jaw(const Labels& labels) {
  return 2 * std::ranges::count_if(labels, is_lower_tooth) > std::ranges::count_if(labels, is_tooth);
}

std::map<Label, std::vector<Index>> faces_by_label(const Labels& labels) {
  std::array<std::vector<Index>, 256> by_value;
  for (Index face = 0; face < labels.size(); ++face) by_value[std::to_underlying(labels[face])].push_back(face);
  std::map<Label, std::vector<Index>> used;
  for (std::vector<Index>& faces : by_value) {
    if (faces.empty()) continue;
    const Label label = labels[faces.front()];
    used.emplace(label, std::move(faces));
  }
  return used;
}

std::map<Tooth, std::vector<Index>> faces_by_tooth(const Labels& labels) {
  std::map<Tooth, std::vector<Index>> teeth;
  for (auto& [label, faces] : faces_by_label(labels)) {
    if (const auto tooth = tooth_of(label)) teeth.emplace(*tooth, std::move(faces));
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
