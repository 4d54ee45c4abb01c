#pragma once

#include "core/base/random.hpp"
#include "core/simulation/hard_cases/setup.hpp"

namespace palatrace {

/// Children's teeth, extractions, displaced and erupting teeth, made with crowns from `donors`.
void vary_dentition(Setup& setup, std::span<const Setup> donors, Random& random);

/// Brackets, wires, attachments and palatal appliances, each with the chance that it has in a clinic's hard cases.
void add_appliances(LabelledMesh& arch, const Setup& setup, Random& random);

/// Another jaw shape, trim, holes, scraps, noise, and a study model's base.
void vary_scan(LabelledMesh& arch, Random& random);

}  // namespace palatrace
