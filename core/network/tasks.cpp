#include "core/network/tasks.hpp"

#include <algorithm>

namespace palatrace {

Image orientation_task::input(const View& view) {
  Image image(view.camera, input_channels);
  for (std::size_t i = 0; i < view.pixels.size(); ++i) {
    const Pixel& pixel = view.pixels[i];
    if (pixel.face == no_index) continue;
    image[i].head<3>() = (view.camera.view_from_mesh.linear() * pixel.normal).cast<float>();
    image[i].tail<3>() = (view.camera.view_from_mesh * pixel.point_mm / position_unit_mm).cast<float>();
  }
  return image;
}

Image labelling_task::input(const View& view, const Mesh& mesh, const VertexColours& colours, bool with_colour) {
  const Vec3 position_scale = Vec3(1, 1, 3) / position_unit_mm;  // Heights span far less than the arch does.
  Image image(view.camera, input_channels(with_colour));
  for (std::size_t i = 0; i < view.pixels.size(); ++i) {
    const Pixel& pixel = view.pixels[i];
    if (pixel.face == no_index) continue;
    image[i].head<3>() = (view.camera.view_from_mesh.linear() * pixel.normal).cast<float>();
    image[i].segment<3>(3) = pixel.normal.cast<float>();
    image[i].segment<3>(6) = (pixel.point_mm - arch_middle_mm).cwiseProduct(position_scale).cast<float>();
    image[i][9] = 1;
    if (!with_colour || colours.empty()) continue;
    const auto& [a, b, c] = mesh.faces[pixel.face];
    const Eigen::Vector3f colour = (1 - pixel.u - pixel.v) * colours[a] + pixel.u * colours[b] + pixel.v * colours[c];
    image[i].segment<3>(10) = 4 * (colour.array() - 0.6F);
    image[i][13] = 1;
  }
  return image;
}

int labelling_task::class_of(Label label) {
  const auto tooth = tooth_of(label);
  if (!tooth) return label == Label::rugae ? 1 : 0;
  return first_tooth_class + static_cast<int>(std::ranges::lower_bound(all_teeth(), *tooth) - all_teeth().begin());
}

Label labelling_task::label_of_class(int class_index) {
  return class_index < first_tooth_class ? static_cast<Label>(class_index)
                                         : label_of(all_teeth()[class_index - first_tooth_class]);
}

}  // namespace palatrace
