#pragma once

#include <string_view>

#include "core/io/mesh_file.hpp"

namespace palatrace {

enum class LabelScheme {
  ours,
  dental_model_seg,  ///< Universal numbers with 33 for gum, or FDI numbers if the user chose them.
  mesh_labeler,      ///< 0 for gum, then 16 teeth from the patient's right, or 14 from MeshSegNet.
};

/// The names of VTK arrays that hold labels, in lower case, the preferred one first.
inline constexpr std::array<std::pair<std::string_view, LabelScheme>, 5> label_arrays{
    {{"fdi", LabelScheme::ours},
     {"predictedid", LabelScheme::dental_model_seg},
     {"universal_id", LabelScheme::dental_model_seg},
     {"universalid", LabelScheme::dental_model_seg},
     {"label", LabelScheme::mesh_labeler}}};

/// Turns another program's numbers into our labels, with a notice of how they were understood.
/// Where they could mean two things, the labels are left out instead.
void translate_labels(MeshFile& file, LabelScheme scheme);

}  // namespace palatrace
