#include "core/case/wording.hpp"

#include <cmath>
#include <format>

#include "core/io/text.hpp"

namespace palatrace {

std::span<const ComponentColumn, 6> component_columns() {
  using C = ClinicalComponents;
  static constexpr std::array<ComponentColumn, 6> columns{{
      {&C::mesial_mm, "mesial_mm", "Mesiodistal", false, 'M', 'D',
       "The crown moves along the arch, toward the midline (M) or away from it (D)."},
      {&C::buccal_mm, "buccal_mm", "Buccolingual", false, 'B', 'L', "The crown moves outward (B) or inward (L)."},
      {&C::extrusion_mm, "extrusion_mm", "Vertical", false, 'E', 'I',
       "The crown moves out of the gum (E) or into it (I)."},
      {&C::tip_deg, "tip_deg", "Tip", true, 'M', 'D', "The biting end leans mesially (M) or distally (D)."},
      {&C::torque_deg, "torque_deg", "Torque", true, 'B', 'L', "The biting end leans outward (B) or inward (L)."},
      {&C::rotation_deg, "rotation_deg", "Rotation", true, 'M', 'D',
       "The outer face turns mesially (M) or distally (D)."},
  }};
  return columns;
}

std::string size_and_letter(const ComponentColumn& column, const ClinicalComponents& components) {
  const double value = components.*column.value;
  const std::string size = std::format("{:.1f}{}", std::abs(value), column.is_angle ? "°" : "");
  return size.starts_with("0.0") ? size : size + ' ' + (value > 0 ? column.positive_letter : column.negative_letter);
}

Term term(ToothStatus status) {
  switch (status) {
    case ToothStatus::measured:
      return {"measured", "Measured"};
    case ToothStatus::doubtful:
      return {"doubtful", "Doubtful"};
    case ToothStatus::only_pre:
      return {"only_pre", "Only before"};
    case ToothStatus::only_post:
      return {"only_post", "Only after"};
    case ToothStatus::not_matched:
      return {"not_matched", "Not matched"};
  }
  std::unreachable();
}

Term term(Verdict verdict) {
  switch (verdict) {
    case Verdict::good:
      return {"good", "Good"};
    case Verdict::caution:
      return {"caution", "Use with caution"};
    case Verdict::unreliable:
      return {"unreliable", "Unreliable"};
  }
  std::unreachable();
}

Term term(Reference reference) {
  switch (reference) {
    case Reference::palate:
      return {"palate", "the palate"};
    case Reference::whole_rugae:
      return {"whole-rugae", "the whole rugae patch"};
    case Reference::painted:
      return {"painted", "a painted region"};
    case Reference::teeth:
      return {"teeth", "chosen teeth"};
  }
  std::unreachable();
}

Term term(Numbering numbering) {
  switch (numbering) {
    case Numbering::fdi:
      return {"fdi", "FDI"};
    case Numbering::universal:
      return {"universal", "Universal"};
    case Numbering::palmer:
      return {"palmer", "Palmer"};
  }
  std::unreachable();
}

Term term(ArchMeasure measure) {
  switch (measure) {
    case ArchMeasure::intercanine_width:
      return {"intercanine_width", "Intercanine width"};
    case ArchMeasure::interpremolar_width:
      return {"interpremolar_width", "Interpremolar width"};
    case ArchMeasure::intermolar_width:
      return {"intermolar_width", "Intermolar width"};
    case ArchMeasure::arch_depth:
      return {"arch_depth", "Arch depth"};
    case ArchMeasure::arch_perimeter:
      return {"arch_perimeter", "Arch perimeter"};
    case ArchMeasure::irregularity:
      return {"irregularity", "Irregularity (Little)"};
    case ArchMeasure::palatal_depth:
      return {"palatal_depth", "Palatal depth"};
  }
  std::unreachable();
}

std::string reference_words(const ComparisonSettings& settings, Numbering numbering) {
  if (settings.reference != Reference::teeth) return std::format("Relative to {}", term(settings.reference).words);
  std::string words = settings.reference_teeth.size() == 1 ? "Relative to tooth " : "Relative to teeth ";
  for (const Tooth tooth : settings.reference_teeth) words += tooth_number(tooth, numbering) + ", ";
  return words + "not to the palate";
}

std::optional<Tooth> parse_tooth(std::string_view number, Numbering numbering) {
  const std::string wanted = lower_case(std::string(trimmed(number)));
  for (const Tooth tooth : all_teeth()) {
    if (lower_case(tooth_number(tooth, numbering)) == wanted) return tooth;
  }
  return std::nullopt;
}

}  // namespace palatrace
