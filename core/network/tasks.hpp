#pragma once

#include "core/anatomy/labels.hpp"
#include "core/dataset/vertex_colours.hpp"
#include "core/views/view.hpp"

namespace palatrace {

// What the model's two networks read and predict. Training and inference both go through here.

enum class Task { orientation, labelling };

/// From a coarse view in any pose: where each pixel lies in the jaw's frame, and which jaw it is.
namespace orientation_task {

inline constexpr int size_px = 80;
inline constexpr double pixel_mm = 1.2;
inline constexpr int input_channels = 6;
inline constexpr int position_channel = 0;   ///< Three, in `position_unit_mm` from `arch_middle_mm`.
inline constexpr int log_error_channel = 3;  ///< The logarithm of the position's expected error, in the same unit.
inline constexpr int lower_jaw_channel = 4;  ///< A logit.
inline constexpr int output_channels = 5;

Image input(const View& view);

}  // namespace orientation_task

/// From a view of a mesh in the jaw's frame: each pixel's class, and the way from it to its crown's centre.
namespace labelling_task {

inline constexpr double pixel_mm = 0.4;
constexpr int input_channels(bool with_colour) { return with_colour ? 14 : 10; }
inline constexpr int class_count = 28;  ///< Gum, rugae, then `all_teeth()`.
inline constexpr int first_tooth_class = 2;
inline constexpr int offset_channel = class_count;  ///< Three, in `offset_unit_mm` along the view's axes.
inline constexpr int output_channels = class_count + 3;
inline constexpr double offset_unit_mm = 3;

/// `with_colour` adds three channels and one that says whether `colours`, which may be empty, filled them.
Image input(const View& view, const Mesh& mesh, const VertexColours& colours, bool with_colour);
int class_of(Label label);
Label label_of_class(int class_index);

}  // namespace labelling_task

/// Where cameras aim, in the jaw's frame.
inline const Vec3 arch_middle_mm(0, -20, -3);
inline constexpr double position_unit_mm = 20;

}  // namespace palatrace
