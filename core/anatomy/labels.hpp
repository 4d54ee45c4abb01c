#pragma once

#include <map>
#include <vector>

#include "core/anatomy/tooth.hpp"
#include "core/mesh/mesh.hpp"

namespace palatrace {

/// What a face belongs to. Any other value is a tooth's FDI number, as in labelled files.
enum class Label : std::uint8_t { gum = 0, rugae = 1 };

/// One label for each face of a mesh.
using Labels = std::vector<Label>;

constexpr Label label_of(Tooth tooth) { return static_cast<Label>(tooth.fdi()); }
constexpr std::optional<Tooth> tooth_of(Label label) { return Tooth::from_fdi(static_cast<int>(label)); }
constexpr bool is_tooth(Label label) { return label > Label::rugae; }
constexpr bool is_lower_tooth(Label label) { return Tooth::from_fdi(static_cast<int>(label) - 20).has_value(); }
/// Gum, rugae, or an FDI number of either jaw.
constexpr bool is_known(Label label) { return !is_tooth(label) || tooth_of(label) || is_lower_tooth(label); }

/// Whether most of the labelled teeth are lower ones.
bool labels_lower_jaw(const Labels& labels);

std::map<Label, std::vector<Index>> faces_by_label(const Labels& labels);

/// The faces of each upper tooth.
std::map<Tooth, std::vector<Index>> faces_by_tooth(const Labels& labels);

/// New numbers for some teeth, all applied at once.
using Renumbering = std::map<Tooth, Tooth>;
void renumber(Labels& labels, const Renumbering& renumbering);

struct LabelledMesh {
  Mesh mesh;
  Labels labels;
};

void append(LabelledMesh& whole, const Mesh& addition, Label label);

/// The faces for which `keep(face)` holds.
template <typename Predicate>
LabelledMesh filtered(const LabelledMesh& whole, Predicate keep) {
  std::vector<Index> faces;
  Labels labels;
  for (Index face = 0; face < whole.labels.size(); ++face) {
    if (!keep(face)) continue;
    faces.push_back(face);
    labels.push_back(whole.labels[face]);
  }
  return {submesh(whole.mesh, faces), std::move(labels)};
}

/// Reflected in the plane x = 0, with right and left teeth exchanged. For training and tests, never for a patient.
LabelledMesh mirrored(LabelledMesh arch);

}  // namespace palatrace
