#include "core/io/foreign_labels.hpp"

#include <bitset>
#include <cmath>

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

/// As in its colormap.csv: Universal numbers up to 16, then the ten primary teeth from the right.
Label from_mesh_labeler(int number) {
  if (number > 26) return foreign_label;
  if (number > 16) return static_cast<Label>(number <= 21 ? 55 - (number - 17) : 61 + (number - 22));
  return from_universal(number);
}

/// How unlike in size the crowns are that would mirror each other if the arch had `tooth_count` numbers.
double asymmetry(const std::array<double, 256>& areas, int tooth_count) {
  double sum = 0;
  int pair_count = 0;
  for (int right = 1; right <= tooth_count / 2; ++right) {
    const double left_area = areas[tooth_count + 1 - right];
    if (areas[right] == 0 || left_area == 0) continue;
    sum += std::abs(std::log(areas[right] / left_area));
    ++pair_count;
  }
  return pair_count < 3 ? std::numeric_limits<double>::quiet_NaN() : sum / pair_count;
}

/// MeshSegNet gives the same array 14 numbers, without the third molars. Only the arch's symmetry tells which it is.
std::optional<int> counted_teeth(const MeshFile& file) {
  std::array<double, 256> areas{};
  const Labels labels = labels_of_faces(file);
  for (std::size_t face = 0; face < labels.size(); ++face)
    areas[std::to_underlying(labels[face])] += file.mesh.area_mm2(face);
  if (2 * asymmetry(areas, 14) < asymmetry(areas, 16)) return 14;
  if (2 * asymmetry(areas, 16) < asymmetry(areas, 14)) return 16;
  return std::nullopt;
}

}  // namespace

void translate_labels(MeshFile& file, LabelScheme scheme) {
  UsedNumbers used;
  for (const Label label : labels_of_faces(file)) used.set(std::to_underlying(label));
  const auto translate = [&](const auto& label_from, std::string notice) {
    for (Labels* labels : {&file.face_labels, &file.vertex_labels}) {
      for (Label& label : *labels) label = label_from(std::to_underlying(label));
    }
    file.notices.push_back(std::move(notice));
  };
  const auto leave_out = [&](std::string notice) {
    file.face_labels.clear();
    file.vertex_labels.clear();
    file.notices.push_back(std::move(notice));
  };
  // FDI has no numbers from 2 to 10, nor 19 or 20, and an upper arch in any of the other schemes has some.
  const bool counts_along_arch =
      uses_any(used, 2, 10) || (scheme == LabelScheme::mesh_labeler && uses_any(used, 19, 20));
  if (scheme == LabelScheme::ours || (scheme == LabelScheme::mesh_labeler && !counts_along_arch)) return;

  if (!counts_along_arch && uses_any(used, 11, 16)) {
    translate([](std::uint8_t number) { return number == 33 ? Label::gum : Label{number}; },
              "Its labels were read as FDI numbers.");
  } else if (scheme == LabelScheme::dental_model_seg) {
    translate(from_universal, "Its labels were read as Universal numbers.");
  } else if (const auto count = uses_any(used, 15, 255) ? 16 : counted_teeth(file); count == 16) {
    translate(from_mesh_labeler, "Its labels were read as Universal numbers, with 17 to 26 for primary teeth.");
  } else if (count == 14) {
    translate([](int number) { return from_universal(number == 0 ? 0 : number + 1); },
              "Its labels were read as 1 for the right second molar to 14 for the left.");
  } else {
    leave_out("Its labels could count either 14 or 16 teeth, so they were left out.");
  }
}

}  // namespace palatrace
