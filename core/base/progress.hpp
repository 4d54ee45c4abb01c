#pragma once

#include <functional>
#include <stop_token>

#include "core/base/error.hpp"

namespace palatrace {

/// How long work tells its caller where it is, and learns that it should stop.
struct Progress {
  std::function<void(double fraction)> listener;  ///< May be called from several threads at once.
  std::stop_token stop;

  /// Throws Cancelled once a stop is requested.
  void report(double fraction) const {
    if (stop.stop_requested()) throw Cancelled();
    if (listener) listener(fraction);
  }

  /// For a step whose own 0 to 1 covers `from` to `to` of this work.
  [[nodiscard]] Progress part(double from, double to) const {
    return {[whole = *this, from, to](double fraction) { whole.report(from + fraction * (to - from)); }, stop};
  }
};

}  // namespace palatrace
