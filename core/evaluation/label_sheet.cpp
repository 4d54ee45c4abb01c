#include "core/evaluation/label_sheet.hpp"

#include "core/network/tasks.hpp"
#include "core/views/photograph.hpp"

namespace palatrace {
namespace {

constexpr int panel_px = 480;
constexpr double pixel_mm = 0.17;

Vec3 colour_of(Label label) {
  static const std::array<Vec3, 8> by_position{{{0.9, 0.62, 0},
                                                {0.34, 0.71, 0.91},
                                                {0, 0.7, 0.5},
                                                {0.94, 0.89, 0.26},
                                                {0.3, 0.55, 0.9},
                                                {0.9, 0.5, 0.2},
                                                {0.8, 0.47, 0.65},
                                                {0.6, 0.8, 0.3}}};
  if (const auto tooth = tooth_of(label)) {
    const Vec3& colour = by_position.at(tooth->position() - 1);
    return tooth->side() == Side::left && tooth->position() == 1 ? Vec3(0.5 * colour.array() + 0.5) : colour;
  }
  return label == Label::rugae ? Vec3(0.72, 0.62, 0.88) : Vec3(0.9, 0.8, 0.78);
}

/// Core has no fonts, so digits are three dots wide and five high, with the top row in the highest bits.
void draw_number(Bitmap& sheet, int number, int centre_column, int centre_row) {
  constexpr std::array<unsigned, 10> glyphs{075557, 026227, 071747, 071717, 055711,
                                            074717, 074757, 071111, 075757, 075717};
  constexpr int dot_px = 3;
  for (int row = 0; row < 7 * dot_px; ++row) {
    for (int column = 0; column < 9 * dot_px; ++column) {
      const int x = column / dot_px % 4 - 1;
      const int y = row / dot_px - 1;
      const unsigned glyph = glyphs.at(column / dot_px < 4 ? number / 10 : number % 10);
      const bool is_ink = x >= 0 && y >= 0 && y < 5 && (glyph >> (14 - 3 * y - x) & 1U) != 0;
      const int sheet_row = centre_row + row - 7 * dot_px / 2;
      const int sheet_column = centre_column + column - 9 * dot_px / 2;
      if (sheet_row < 0 || sheet_column < 0 || sheet_row >= sheet.height_px || sheet_column >= sheet.width_px) continue;
      std::fill_n(sheet.values.begin() + 3L * (sheet_row * sheet.width_px + sheet_column), 3, is_ink ? 0 : 255);
    }
  }
}

void draw_numbers(Bitmap& sheet, int left_px, const Camera& camera, const Mesh& mesh, const Labels& labels) {
  for (const auto& [tooth, faces] : faces_by_tooth(labels)) {
    Vec3 place = Vec3::Zero();
    for (const Index face : faces) place += camera.project(mesh.centre_mm(face)) / static_cast<double>(faces.size());
    draw_number(sheet, tooth.fdi(), left_px + static_cast<int>(place.x()),
                camera.height_px - 1 - static_cast<int>(place.y()));
  }
}

}  // namespace

Bitmap label_sheet(const LabelledMesh& truth, const Labels& found) {
  const Vec3 aim_mm = arch_middle_mm - 4 * Vec3::UnitY();
  const std::array<Camera, 2> cameras{{{view_looking_at(aim_mm, Vec3::UnitZ()), panel_px, panel_px, pixel_mm},
                                       level_camera(aim_mm, radians(85), 0, panel_px, panel_px / 2, pixel_mm)}};
  const std::array<SurfaceColour, 3> colours{
      [&](const Pixel& pixel) { return colour_of(truth.labels[pixel.face]); },
      [&](const Pixel& pixel) { return colour_of(found[pixel.face]); },
      [&](const Pixel& pixel) {
        return truth.labels[pixel.face] == found[pixel.face] ? Vec3(0.85, 0.85, 0.85) : Vec3(1, 0.1, 0.1);
      }};
  const RayCaster caster(truth.mesh);
  Bitmap sheet{3 * panel_px, panel_px + panel_px / 2, 3, {}};
  for (const Camera& camera : cameras) {
    const Light light{Lighting::distant, camera.view_from_mesh.inverse() * Vec3(10, 15, 100), aim_mm};
    std::array<std::vector<std::uint8_t>, 3> panels;
    std::ranges::transform(colours, panels.begin(), [&](const SurfaceColour& colour) {
      return photograph(truth.mesh, caster, camera, light, colour);
    });
    for (long row = 0; row < camera.height_px; ++row) {
      for (const auto& panel : panels)
        std::copy_n(panel.begin() + 3 * row * panel_px, 3 * panel_px, std::back_inserter(sheet.values));
    }
  }
  draw_numbers(sheet, 0, cameras[0], truth.mesh, truth.labels);
  draw_numbers(sheet, panel_px, cameras[0], truth.mesh, found);
  return sheet;
}

}  // namespace palatrace
