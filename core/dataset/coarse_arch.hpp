#pragma once

#include "core/dataset/vertex_colours.hpp"
#include "core/io/scan.hpp"
#include "core/mesh/decimation.hpp"

namespace palatrace {

/// The networks see a copy about this coarse, in training and in use, whatever the scanner's resolution.
inline constexpr std::size_t coarse_face_count = 24000;

VertexColours coarse_colours(const Scan& scan, const Decimation& coarse);

/// A labelled scan as the networks see it, in its jaw's frame.
struct CoarseArch {
  LabelledMesh arch;  ///< A lower jaw is numbered as the upper that looks like it from the biting side.
  VertexColours colours;
  Pose jaw_from_scan;
  bool is_lower;
};

/// Throws ReadError when too few teeth are labelled to tell the frame.
CoarseArch coarse_arch(const Scan& scan);

}  // namespace palatrace
