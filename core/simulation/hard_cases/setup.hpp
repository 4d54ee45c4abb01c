#pragma once

#include <functional>

#include "core/anatomy/arch.hpp"

namespace palatrace {

/// A crown sawn out of its arch, as on a technician's setup model.
struct LooseCrown {
  Tooth tooth;
  Mesh shell;   ///< The scanned crown, with walls where it touched its neighbours.
  Mesh root;    ///< A skirt under it, which closes the gap to the gum once it has moved.
  Mesh socket;  ///< The gum as if healed over this place.
  Vec3 base_mm;
  ToothAxes axes;
  bool disturbed = false;  ///< Only then are the root and the socket shown.
};

/// A labelled arch in its jaw's frame, taken apart so that its teeth can be changed. It is fit to render, not welded.
struct Setup {
  LabelledMesh gum;
  std::vector<LooseCrown> crowns;

  [[nodiscard]] auto* find(this auto& self, Tooth tooth) {
    const auto found = std::ranges::find(self.crowns, tooth, &LooseCrown::tooth);
    return found == self.crowns.end() ? nullptr : &*found;
  }
};

Setup take_apart(const LabelledMesh& arch_in_jaw_frame);
LabelledMesh assemble(const Setup& setup);

/// Leaves a healed gap.
void extract(Setup& setup, Tooth tooth);

/// Moves a crown, and the gum around it by `gum_shift_mm`.
void move_crown(Setup& setup, LooseCrown& crown, const Eigen::Affine3d& motion, const Vec3& gum_shift_mm);

/// Shortens the arch at a tooth's place by bringing all behind it forward. A negative length makes room.
void close_space(Setup& setup, const LooseCrown& place, double length_mm);

/// How far a crown reaches from its base along a direction.
double reach_mm(const LooseCrown& crown, const Vec3& direction);

}  // namespace palatrace
