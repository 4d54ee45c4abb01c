#include "core/editing/surface_cut.hpp"

#include "core/mesh/face_cut.hpp"

namespace palatrace {

std::vector<Index> cut_region(const EditSurface& surface, std::span<const UndecidedFace> faces,
                              const std::function<std::optional<bool>(Index)>& is_inside, Creases creases) {
  constexpr double crease_per_mm = 0.35;
  std::vector<Index> numbers(faces.size());
  std::ranges::transform(faces, numbers.begin(), &UndecidedFace::face);
  const auto border_cost = [&](Index node, int side) {
    const double bend_per_mm = creases == Creases::attract ? surface.bends_per_mm[numbers[node]][side] : 0;
    return faces[node].border_weight * surface.mesh.side_length_mm(numbers[node], side) *
           crease_discount(bend_per_mm, crease_per_mm, 0.05);
  };
  const std::vector<bool> sides =
      cut_faces(surface.neighbours, numbers,
                {.gain = [&](Index node) { return faces[node].gain_per_mm * surface.mesh.area_mm2(numbers[node]); },
                 .border_cost = border_cost,
                 .is_inside = [&](Index /*node*/, Index fixed) { return is_inside(fixed); }});
  std::vector<Index> inside;
  for (std::size_t node = 0; node < faces.size(); ++node) {
    if (sides[node]) inside.push_back(faces[node].face);
  }
  return inside;
}

std::vector<Index> flood(const EditSurface& surface, Index start, const std::function<bool(Index)>& belongs) {
  std::vector<bool> is_reached(surface.neighbours.size());
  is_reached[start] = true;
  return spread(surface.neighbours, {start}, [&](Index /*from*/, Index to) {
    if (is_reached[to] || !belongs(to)) return false;
    is_reached[to] = true;
    return true;
  });
}

}  // namespace palatrace
