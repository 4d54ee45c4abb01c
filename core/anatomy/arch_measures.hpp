#pragma once

#include "core/anatomy/arch.hpp"

namespace palatrace {

enum class ArchMeasure {
  intercanine_width,
  interpremolar_width,
  intermolar_width,
  arch_depth,
  arch_perimeter,
  irregularity,
  palatal_depth
};

struct MeasuredLength {
  double length_mm;
  std::vector<std::array<Vec3, 2>> lines_mm;  ///< What was measured, for drawing, in the scan's coordinates.
};

/// A measure is absent when the teeth or the palate that define it are.
using ArchMeasures = std::map<ArchMeasure, MeasuredLength>;

ArchMeasures measure_arch(const Mesh& mesh, const Arch& arch);

}  // namespace palatrace
