#pragma once

#include "core/case/case.hpp"

namespace palatrace {

/// A tooth that someone should look at.
struct Doubt {
  enum class Cause { number, fit, absent };

  std::size_t scan;
  Tooth tooth;
  Cause cause;
  std::optional<Tooth> second_best;
  std::string reason;  ///< The comparison's, for a doubtful fit.
};

/// Scan by scan, along the arch. `comparison` may be null, or older than the labels.
std::vector<Doubt> review_queue(const Case& patient_case, const Comparison* comparison);

}  // namespace palatrace
