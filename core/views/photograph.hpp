#pragma once

#include <functional>

#include "core/anatomy/labels.hpp"
#include "core/base/random.hpp"
#include "core/views/view.hpp"

namespace palatrace {

// Pictures as the published method trains on them, of a mesh in its jaw's frame.

enum class Lighting { none, distant, spot };

struct Light {
  Lighting kind = Lighting::none;
  Vec3 position_mm = Vec3::Zero();  ///< For a distant light, only its direction from the aim counts.
  Vec3 aim_mm = Vec3::Zero();
  double strength = 1;
};

/// Anywhere on the hemisphere over the biting surfaces, with any roll and some perspective.
Camera random_camera(const Vec3& aim_mm, int size_px, Random& random);

/// One of the three lightings, on the camera's side of the arch.
Light random_light(const Camera& camera, Random& random);

/// Red, green and blue from 0 to 1.
using SurfaceColour = std::function<Vec3(const Pixel&)>;

/// Anti-aliased, with shadows, on black. Three bytes a pixel, from the top row down.
std::vector<std::uint8_t> photograph(const Mesh& mesh, const RayCaster& caster, const Camera& camera,
                                     const Light& light, const SurfaceColour& colour);

/// Each pixel's label as one byte, in the same order. Unlit and not anti-aliased; the background is 0, as the gum is.
std::vector<std::uint8_t> label_picture(const View& view, const Labels& labels);

}  // namespace palatrace
