#pragma once

#include <string_view>

#include "core/anatomy/arch_measures.hpp"
#include "core/movement/comparison.hpp"
#include "core/movement/components.hpp"

namespace palatrace {

// The words that the window, the report, the terminal and the exports share. A key is for programs, and never changes.

/// One of the six clinical components.
struct ComponentColumn {
  double ClinicalComponents::* value;
  std::string_view key;    ///< "mesial_mm"
  std::string_view title;  ///< "Mesiodistal"
  bool is_angle;
  char positive_letter;
  char negative_letter;
  std::string_view definition;  ///< A sentence that explains both letters.
};

/// The three translations, then the three angles.
std::span<const ComponentColumn, 6> component_columns();

/// "0.7 E" or "5.7° D". A size that rounds to zero has no letter.
std::string size_and_letter(const ComponentColumn& column, const ClinicalComponents& components);

struct Term {
  std::string_view key;    ///< "only_pre"
  std::string_view words;  ///< "Only before"
};

Term term(ToothStatus status);
Term term(Verdict verdict);
Term term(Reference reference);
Term term(Numbering numbering);
Term term(ArchMeasure measure);

/// "Relative to the palate", or to the teeth that the settings name.
std::string reference_words(const ComparisonSettings& settings, Numbering numbering = Numbering::fdi);

/// The tooth with this number in any letter case, such as "ur3" for Palmer.
std::optional<Tooth> parse_tooth(std::string_view number, Numbering numbering);

inline constexpr std::string_view synthetic_warning = "Synthetic data: generated scans, not a patient";

}  // namespace palatrace
