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

/// The part of that which keeps every vertex and face: another jaw shape, and noise.
void reshape_jaw(Mesh& mesh, Random& random);

/// All of the above. The dentition is changed with the given chance.
LabelledMesh hard_case(Setup setup, std::span<const Setup> donors, double dentition_chance, Random& random);

/// The same mouth on another day, by another scanner: teeth a little moved, gum swollen, and creases softer.
LabelledMesh softened(const LabelledMesh& arch, Random& random);

}  // namespace palatrace
