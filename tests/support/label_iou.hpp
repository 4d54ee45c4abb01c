#pragma once

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// Intersection over union by area, for each label in either labelling.
using LabelIous = std::map<Label, double>;

LabelIous label_ious(const Mesh& mesh, const Labels& truth, const Labels& found);

}  // namespace palatrace
