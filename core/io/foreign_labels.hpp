#pragma once

#include <string_view>

#include "core/anatomy/labels.hpp"

namespace palatrace {

enum class LabelScheme {
  ours,
  dental_model_seg,  ///< Universal numbers with 33 for gum, or FDI numbers if the user chose them.
  mesh_labeler,      ///< 0 for gum, then 14 or 16 teeth from the patient's right.
};

/// The names of VTK arrays that hold labels, in lower case, the preferred one first.
inline constexpr std::array<std::pair<std::string_view, LabelScheme>, 5> label_arrays{
    {{"fdi", LabelScheme::ours},
     {"predictedid", LabelScheme::dental_model_seg},
     {"universal_id", LabelScheme::dental_model_seg},
     {"universalid", LabelScheme::dental_model_seg},
     {"label", LabelScheme::mesh_labeler}}};

/// Turns another program's numbers into our labels, and returns a notice of how they were understood.
/// Where they could mean two things, the labels are cleared instead.
std::optional<std::string> translate_labels(Labels& labels, LabelScheme scheme);

}  // namespace palatrace
