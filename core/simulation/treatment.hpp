#pragma once

#include <set>

#include "core/anatomy/labels.hpp"
#include "core/simulation/tissue.hpp"

namespace palatrace {

struct Treatment {
  std::map<Tooth, Pose> movements;  ///< Each crown's `after_from_before`, in the coordinates of the arch before.
  std::set<Tooth> extracted;
  std::set<Tooth> brackets;
  std::set<Tooth> bands;
  std::set<Tooth> worn;       ///< Half a millimetre off the biting end, and a quarter off each contact.
  std::set<Tooth> overgrown;  ///< Gum covers a third of the crown. With the scans swapped, the tooth erupts.
  TissueChange tissue;
  double noise_mm = 0;       ///< The scanner's deviation along the normal. 0.02 is usual.
  double bend_mm = 0;        ///< The scanner's error at the ends of the arch. 0.08 is usual.
  double ripple_mm = 0;      ///< The deviation of the scanner's error over a few millimetres. 0.015 is usual.
  bool bend_strains = true;  ///< Otherwise each crown keeps its shape, as when true pieces are stitched askew.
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

/// The front teeth go back and the back teeth come forward, or the back teeth go outward, by up to `largest_mm`.
enum class Mechanics { retraction, expansion };
std::map<Tooth, Pose> planned_movements(const LabelledMesh& arch, Mechanics mechanics, double largest_mm,
                                        std::uint64_t seed);

}  // namespace palatrace
