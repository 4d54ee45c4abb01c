#pragma once

#include "core/anatomy/corrections.hpp"
#include "core/registration/patch.hpp"

namespace palatrace {

/// The parts of one scan that are fitted, all in its jaw's frame.
struct JawSurfaces {
  /// Fits start where the two jaws' frames coincide. `fitting_frame` replaces this jaw's own, to start them elsewhere.
  JawSurfaces(const Mesh& surface, const Labels& labels, const Corrections& corrections = no_corrections,
              const std::optional<Pose>& fitting_frame = {});

  /// Points on other faces of the same surface, less those that the user keeps out of fits.
  [[nodiscard]] std::vector<OrientedPoint> points_on(const Mesh& surface, std::span<const Index> faces) const;

  Arch arch;
  Marks marks;
  std::vector<Vec3> normals;
  std::vector<Index> palate_faces;  ///< The soft tissue inside the arch, from the gum margins to the vault.
  Patch palate;
  std::map<Tooth, Patch> crowns;
  std::map<Tooth, std::uint64_t> crown_fingerprints;  ///< Equal where the same faces of the same scan are fitted.
};

}  // namespace palatrace
