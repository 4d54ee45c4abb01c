#pragma once

#include "core/movement/comparison.hpp"
#include "core/simulation/palatal_appliance.hpp"
#include "core/simulation/treatment.hpp"

namespace palatrace {

/// Two scans, and the truth about them.
struct Trial {
  LabelledMesh before;
  TreatedArch after;
};

/// The seed chooses between alignment, retraction and expansion, the tissue's sizes, and the scanner's kind of error.
Treatment usual_treatment(const LabelledMesh& arch, TissueModel tissue, std::uint64_t seed);

/// The appliance is in both scans. Unless it is screwed to the bone, it has moved 1.5 mm with the first molars.
Trial appliance_trial(const LabelledMesh& arch, PalatalAppliance kind, std::uint64_t seed);

/// The errors of the teeth that are reported as measured, over many trials.
struct Tally {
  void add(const Trial& trial);
  void add(const Comparison& comparison, const std::map<Tooth, Pose>& true_movements);
  [[nodiscard]] std::string summary() const;

  std::vector<double> errors_mm;
  std::vector<double> errors_deg;
  std::vector<double> claims_mm;
  int teeth = 0;
  int covered = 0;
  int silently_wrong = 0;
  int refused = 0;
  std::map<std::string, int> findings{{"apart", 0}, {"appliance", 0}, {"growth", 0}};  ///< Verdicts that have the word.
};

}  // namespace palatrace
