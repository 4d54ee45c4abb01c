#pragma once

#include "core/anatomy/labels.hpp"

namespace palatrace {

/// One generated mouth, made once.
const LabelledMesh& test_mouth();

/// The mean over every tooth in either labelling, by area.
double mean_tooth_iou(const Mesh& mesh, const Labels& truth, const Labels& found);
double label_iou(const Mesh& mesh, const Labels& truth, const Labels& found, Label label);

}  // namespace palatrace
