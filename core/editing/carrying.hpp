#pragma once

#include "core/base/progress.hpp"
#include "core/editing/draft.hpp"

namespace palatrace {

/// Finds the crowns of `teeth` on another scan by their shape, and gives them the same number, border, mask, axes and
/// landmarks. Surface that only the other scan has, such as a bracket, keeps its label. Gives the teeth that it found.
/// Throws UnmeasurableError when either scan has too few labels to tell its frame.
std::set<Tooth> carry_crowns(const Mesh& from_mesh, const Draft& from, std::span<const Tooth> teeth,
                             const Mesh& to_mesh, Draft& to, const Progress& progress = {});

/// Takes the model's new labels, except on the faces and the crowns that the user has worked on.
void take_model_labels(Draft& draft, const Segmentation& model, std::vector<bool> edited_faces,
                       std::set<Tooth> edited_teeth);

}  // namespace palatrace
