#pragma once

#include "core/anatomy/arch.hpp"
#include "core/base/random.hpp"

namespace palatrace {

/// A bare button is a Nance button whose wires the scanner did not capture.
enum class PalatalAppliance { nance_button, transpalatal_arch, expander, miniscrews, bare_button };

/// The first molar on that side, or the crown nearest to its place.
Tooth anchor_tooth(const Arch& arch, Side side);

/// Made to fit a labelled arch, in the arch's own coordinates.
Mesh make_appliance(const LabelledMesh& arch, PalatalAppliance kind, Random& random);

/// The scan of an arch that wears the appliance: it is labelled as gum, and each hides part of the other.
LabelledMesh wearing(LabelledMesh arch, const Mesh& appliance);

}  // namespace palatrace
