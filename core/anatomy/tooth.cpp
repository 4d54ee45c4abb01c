#include "core/anatomy/tooth.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <vector>

namespace palatrace {

std::span<const Tooth> all_teeth() {
  static const std::vector<Tooth> teeth = [] {
    std::vector<Tooth> found;
    for (int fdi = 11; fdi <= 65; ++fdi) {
      if (const auto tooth = Tooth::from_fdi(fdi)) found.push_back(*tooth);
    }
    std::ranges::sort(found);
    return found;
  }();
  return teeth;
}

std::string tooth_number(Tooth tooth, Numbering numbering) {
  const auto letter = [](int offset) { return std::string(1, static_cast<char>('A' + offset)); };
  if (numbering == Numbering::universal)
    return tooth.is_primary() ? letter(tooth.slot() - 3) : std::to_string(tooth.slot() + 1);
  if (numbering == Numbering::palmer) {
    return (tooth.side() == Side::right ? "UR" : "UL") +
           (tooth.is_primary() ? letter(tooth.position() - 1) : std::to_string(tooth.position()));
  }
  return std::to_string(tooth.fdi());
}

std::string tooth_name(Tooth tooth) {
  static constexpr std::array kinds{"central incisor", "lateral incisor", "canine",       "first premolar",
                                    "second premolar", "first molar",     "second molar", "third molar"};
  const int kind = tooth.position() - 1 + (tooth.is_primary() && tooth.position() > 3 ? 2 : 0);
  return std::format("{} {}{}", tooth.side() == Side::right ? "right" : "left", tooth.is_primary() ? "primary " : "",
                     kinds.at(kind));
}

CrownSize typical_size(Tooth tooth) {
  static constexpr std::array<CrownSize, 8> permanent{{{8.9, 7.4, 10.0},
                                                       {6.9, 6.7, 8.4},
                                                       {7.6, 8.2, 9.6},
                                                       {6.8, 9.5, 7.8},
                                                       {6.8, 9.5, 6.6},
                                                       {10.5, 11.4, 5.8},
                                                       {9.5, 11.4, 5.3},
                                                       {8.5, 10.0, 4.5}}};
  static constexpr std::array<CrownSize, 5> primary{
      {{6.5, 5.0, 6.0}, {5.1, 4.8, 5.6}, {7.0, 6.5, 6.5}, {7.3, 8.5, 5.1}, {9.0, 10.0, 5.7}}};
  return tooth.is_primary() ? primary.at(tooth.position() - 1) : permanent.at(tooth.position() - 1);
}

}  // namespace palatrace
