#pragma once

#include "core/segmentation/instances.hpp"
#include "core/segmentation/segmentation.hpp"

namespace palatrace {

struct ArchNumbers {
  std::vector<NumberedCrown> crowns;  ///< No number twice. An instance that fits nowhere is left out.
  std::map<Tooth, NumberConfidence> confidence;
};

/// Numbers all crowns together: the likeliest run along the arch, given their classes and their spacing.
ArchNumbers number_crowns(std::vector<CrownInstance> instances);

}  // namespace palatrace
