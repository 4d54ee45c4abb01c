#pragma once

#include "core/case/case.hpp"

namespace palatrace {

/// A generated arch, too coarse to measure but quick to write and read. Its coordinates are exact as floats.
const LabelledMesh& small_arch();

/// A binary PLY with labels on its faces.
std::string labelled_ply(const LabelledMesh& arch);

/// Two labelled scans between which 13 moves by `canine_shift_mm()`, 24 is extracted, and nothing else changes.
const Case& labelled_case();
inline Vec3 canine_shift_mm() { return {0, 0, 1.5}; }

/// The same, compared.
const Case& analysed_case();

/// The message of the `Failure` that `action` throws, or a text that says that it threw none.
template <typename Failure>
std::string message_of(const auto& action) {
  try {
    action();
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "(nothing was thrown)";
}

}  // namespace palatrace
