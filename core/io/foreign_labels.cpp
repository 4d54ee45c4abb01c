#include "core/io/foreign_labels.hpp"

#include <bitset>

#include "core/io/mesh_file.hpp"

namespace palatrace {
namespace {

using UsedNumbers = std::bitset<256>;

bool uses_any(const UsedNumbers& used, std::size_t first, std::size_t last) {
  return (used >> first << (used.size() - 1 - last + first)).any();
}

Label from_universal(int number) {
  if (number == 0 || number == 33) return Label::gum;
  if (number > 33) return foreign_label;
  const int quadrant = (number - 1) / 8 + 1;
  const int step = (number - 1) % 8;
  return static_cast<Label>(10 * quadrant + (quadrant % 2 == 1 ? 8 - step : step + 1));
}

}  // namespace

std::optional<std::string> translate_labels(Labels& labels, LabelScheme scheme) {
  UsedNumbers used;
  for (const Label label : labels) used.set(std::to_underlying(label));
  // FDI has no numbers from 2 to 10, and an upper arch in any of the other schemes has some.
  const bool counts_along_arch = uses_any(used, 2, 10);
  if (scheme == LabelScheme::ours || (scheme == LabelScheme::mesh_labeler && !counts_along_arch)) return std::nullopt;
  if (!counts_along_arch && uses_any(used, 11, 16)) {
    std::ranges::replace(labels, Label{33}, Label::gum);
    return "Its labels were read as FDI numbers.";
  }

  const bool has_sixteen = scheme == LabelScheme::dental_model_seg || uses_any(used, 15, 255);
  if (!has_sixteen && !used.test(1)) {
    labels.clear();
    return "Its labels could count either 14 or 16 teeth, so they were left out.";
  }
  for (Label& label : labels) {
    const int number = std::to_underlying(label);
    label = from_universal(has_sixteen || number == 0 ? number : number + 1);
  }
  return has_sixteen ? "Its labels were read as Universal numbers."
                     : "Its labels were read as 1 for the right second molar to 14 for the left.";
}

}  // namespace palatrace
