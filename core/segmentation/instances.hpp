#pragma once

#include "core/segmentation/evidence.hpp"

namespace palatrace {

/// A crown that has been told apart from its neighbours, but has no number yet.
struct CrownInstance {
  Vec3 centre_mm;  ///< In the jaw's frame.
  double area_mm2 = 0;
  Evidence::Classes probabilities = Evidence::Classes::Zero();  ///< The mean over its faces.
};

/// Groups the faces by the crown centre that they vote for.
std::vector<CrownInstance> find_instances(const Mesh& mesh, std::span<const Evidence> evidence);

struct NumberedCrown {
  Tooth tooth;
  CrownInstance instance;
};

/// The two likeliest labels of a place.
struct LabelChoice {
  Label best = Label::gum;
  Label second = Label::gum;
  float margin = 0;  ///< The logarithm of the odds between them.
};

LabelChoice choose_label(const Evidence& evidence, std::span<const NumberedCrown> crowns);

}  // namespace palatrace
