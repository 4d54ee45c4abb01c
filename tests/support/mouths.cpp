#include "tests/support/mouths.hpp"

#include <set>

#include "core/simulation/generated_arch.hpp"

namespace palatrace {

const LabelledMesh& test_mouth() {
  static const LabelledMesh mouth = generate_arch({.seed = 11, .edge_mm = 0.5});
  return mouth;
}

double label_iou(const Mesh& mesh, const Labels& truth, const Labels& found, Label label) {
  double both_mm2 = 0;
  double either_mm2 = 0;
  for (std::size_t face = 0; face < truth.size(); ++face) {
    if (truth[face] == label || found[face] == label) either_mm2 += mesh.area_mm2(face);
    if (truth[face] == label && found[face] == label) both_mm2 += mesh.area_mm2(face);
  }
  return both_mm2 / either_mm2;
}

double mean_tooth_iou(const Mesh& mesh, const Labels& truth, const Labels& found) {
  std::set<Label> teeth(truth.begin(), truth.end());
  teeth.insert(found.begin(), found.end());
  std::erase_if(teeth, [](Label label) { return !is_tooth(label); });
  double sum = 0;
  for (const Label label : teeth) sum += label_iou(mesh, truth, found, label);
  return sum / static_cast<double>(teeth.size());
}

}  // namespace palatrace
