#pragma once

#include "core/registration/crown_matching.hpp"

namespace palatrace {

/// Each tooth of a scan with the probability of its number: 1 for a user's, which is never changed.
using NumberBeliefs = std::map<Tooth, double>;

struct MendedNumbers {
  Renumbering pre;
  Renumbering post;
};

/// Gives matched crowns one number in both scans. On each side of the mouth, the scan that is less sure gives way.
/// Where neither can without a number appearing twice, the numbers stay as they are.
MendedNumbers mend_numbers(std::span<const CrownMatch> matches, const NumberBeliefs& pre, const NumberBeliefs& post);

inline Tooth renumbered(Tooth tooth, const Renumbering& renumbering) {
  return renumbering.contains(tooth) ? renumbering.at(tooth) : tooth;
}

}  // namespace palatrace
