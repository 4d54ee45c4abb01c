#pragma once

#include <set>

#include "core/anatomy/labels.hpp"
#include "core/simulation/tissue.hpp"

namespace palatrace {

struct Treatment {
  std::map<Tooth, Pose> movements;  ///< Each crown's `after_from_before`, in the coordinates of the arch before.
  std::set<Tooth> extracted;
  std::set<Tooth> brackets;
  TissueChange tissue;
  double noise_mm = 0;  ///< The scanner's deviation along the normal. 0.02 is usual.
  double bend_mm = 0;   ///< The scanner's error at the ends of the arch. 0.08 is usual.
  bool random_pose = true;
  std::uint64_t seed = 1;
};

/// The scan after treatment, and the truth about it.
struct TreatedArch {
  LabelledMesh scan;
  Pose pre_from_post;
  std::map<Tooth, Pose> movements;  ///< Of every tooth that is left, with its share of a split.
};

/// Works on any welded, labelled upper jaw in any pose. Vertices and faces keep their numbers. A face between two
/// crowns that move apart becomes gum, so that what is labelled as a crown is exactly rigid.
TreatedArch simulate_treatment(const LabelledMesh& before, const Treatment& treatment);

/// For each tooth, a shift and a turn about its centre in random directions, up to these sizes.
std::map<Tooth, Pose> random_movements(const LabelledMesh& arch, double largest_mm, double largest_deg,
                                       std::uint64_t seed);

}  // namespace palatrace
