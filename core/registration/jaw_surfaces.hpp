#pragma once

#include "core/anatomy/arch.hpp"
#include "core/registration/patch.hpp"

namespace palatrace {

/// The parts of one scan that are fitted, all in its jaw's frame.
struct JawSurfaces {
  JawSurfaces(const Mesh& surface, const Labels& labels);

  /// A patch of other faces of the same surface.
  [[nodiscard]] Patch patch_of(const Mesh& surface, std::span<const Index> faces) const {
    return {surface, normals, faces, arch.jaw_from_scan};
  }

  Arch arch;
  std::vector<Vec3> normals;
  std::vector<Index> palate_faces;  ///< The soft tissue inside the arch, from the gum margins to the vault.
  Patch palate;
  std::map<Tooth, Patch> crowns;
};

}  // namespace palatrace
