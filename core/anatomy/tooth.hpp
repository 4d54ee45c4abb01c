#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace palatrace {

/// The patient's own right and left.
enum class Side { right, left };
enum class Dentition { permanent, primary };
enum class Numbering { fdi, universal, palmer };

/// One of the 26 teeth of an upper jaw.
class Tooth {
 public:
  /// `position` counts from the midline: 1 to 8, or 1 to 5 for a primary tooth.
  constexpr Tooth(Side side, int position, Dentition dentition = Dentition::permanent)
      : fdi_(static_cast<std::uint8_t>((dentition == Dentition::primary ? 50 : 10) + (side == Side::left ? 10 : 0) +
                                       position)) {}

  static constexpr std::optional<Tooth> from_fdi(int fdi) {
    const int quadrant = fdi / 10;
    const int position = fdi % 10;
    const int last = quadrant == 1 || quadrant == 2 ? 8 : quadrant == 5 || quadrant == 6 ? 5 : 0;
    if (position < 1 || position > last) return std::nullopt;
    return Tooth(quadrant % 2 == 1 ? Side::right : Side::left, position,
                 quadrant > 4 ? Dentition::primary : Dentition::permanent);
  }

  [[nodiscard]] constexpr int fdi() const { return fdi_; }
  [[nodiscard]] constexpr int position() const { return fdi_ % 10; }
  [[nodiscard]] constexpr Side side() const { return fdi_ / 10 % 2 == 1 ? Side::right : Side::left; }
  [[nodiscard]] constexpr Dentition dentition() const { return fdi_ > 50 ? Dentition::primary : Dentition::permanent; }
  [[nodiscard]] constexpr bool is_primary() const { return dentition() == Dentition::primary; }
  [[nodiscard]] constexpr bool is_premolar() const { return !is_primary() && (position() == 4 || position() == 5); }
  /// 0 for the right third molar to 15 for the left. A primary tooth shares its successor's slot.
  [[nodiscard]] constexpr int slot() const { return side() == Side::right ? 8 - position() : 7 + position(); }
  [[nodiscard]] constexpr Tooth mirrored() const {
    return {side() == Side::right ? Side::left : Side::right, position(), dentition()};
  }

  constexpr bool operator==(const Tooth&) const = default;
  /// Along the arch, from the patient's right to left.
  constexpr std::strong_ordering operator<=>(const Tooth& other) const {
    return std::pair(slot(), fdi_) <=> std::pair(other.slot(), other.fdi_);
  }

 private:
  std::uint8_t fdi_;
};

/// A tooth from a number that is known to be valid, as in `fdi_tooth(13)`.
constexpr Tooth fdi_tooth(int fdi) { return Tooth::from_fdi(fdi).value(); }

/// All 26, in their order along the arch.
std::span<const Tooth> all_teeth();

/// "13", "6" or "UR3".
std::string tooth_number(Tooth tooth, Numbering numbering = Numbering::fdi);

/// "right canine", "left primary second molar".
std::string tooth_name(Tooth tooth);

struct CrownSize {
  double mesiodistal_mm;
  double buccolingual_mm;
  double height_mm;
};

/// A typical crown. Real ones vary by about 0.5 mm.
CrownSize typical_size(Tooth tooth);

}  // namespace palatrace
