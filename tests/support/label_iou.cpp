#include "tests/support/label_iou.hpp"

namespace palatrace {

LabelIous label_ious(const Mesh& mesh, const Labels& truth, const Labels& found) {
  std::map<Label, double> both_mm2;
  std::map<Label, double> either_mm2;
  for (std::size_t face = 0; face < truth.size(); ++face) {
    const double area_mm2 = mesh.area_mm2(face);
    if (area_mm2 == 0) continue;
    either_mm2[truth[face]] += area_mm2;
    (truth[face] == found[face] ? both_mm2 : either_mm2)[found[face]] += area_mm2;
  }
  LabelIous ious;
  for (const auto& [label, area_mm2] : either_mm2) ious[label] = both_mm2[label] / area_mm2;
  return ious;
}

}  // namespace palatrace
