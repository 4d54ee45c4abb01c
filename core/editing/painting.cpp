#include "core/editing/painting.hpp"

#include "core/base/error.hpp"
#include "core/editing/surface_cut.hpp"

namespace palatrace {
namespace {

bool is_painted(const Draft& draft, Index face, const Paint& paint) {
  const Label* label = std::get_if<Label>(&paint.layer);
  return label ? draft.labels()[face] == *label : draft.has(face, std::get<Mark>(paint.layer));
}

bool takes_paint(const Draft& draft, Index face, const Paint& paint) {
  if (const Label* label = std::get_if<Label>(&paint.layer))
    return !draft.has(face, Mark::trimmed) && !(paint.locks_neighbours && draft.is_other_crown(face, *label));
  const Mark mark = std::get<Mark>(paint.layer);
  if (mark != Mark::trimmed && draft.has(face, Mark::trimmed)) return false;
  return mark == Mark::masked || !draft.is_other_crown(face, Label::gum);
}

/// Faces that lose a label take that of the nearest face that kept another, so that no gum opens between two crowns.
void hand_over(Draft& draft, const EditSurface& surface, std::span<const Index> lost) {
  std::vector<bool> is_waiting(draft.labels().size());
  for (const Index face : lost) is_waiting[face] = true;
  const Label label = draft.labels()[lost.front()];
  std::vector<Index> givers;
  for (const Index face : lost) {
    for (const Index other : surface.neighbours[face]) {
      if (other != no_index && draft.labels()[other] != label) givers.push_back(other);
    }
  }
  for (const Index face : lost) draft.labels()[face] = Label::gum;
  spread(surface.neighbours, std::move(givers), [&](Index from, Index to) {
    if (!is_waiting[to]) return false;
    is_waiting[to] = false;
    draft.labels()[to] = draft.labels()[from];
    return true;
  });
}

/// Decides anew which faces near a stroke hold the paint. `judge` gives a face's inertia and its border's weight.
void recut(Draft& draft, const EditSurface& surface, std::span<const ReachedFace> near, Paint paint, Creases creases,
           const std::function<std::pair<double, double>(double distance_mm)>& judge) {
  std::vector<UndecidedFace> undecided;
  for (const auto& [face, distance_mm] : near) {
    if (!takes_paint(draft, face, paint)) continue;
    const auto [inertia_per_mm, border_weight] = judge(distance_mm);
    undecided.push_back({face, is_painted(draft, face, paint) ? inertia_per_mm : -inertia_per_mm, border_weight});
  }
  const std::vector<Index> inside = cut_region(
      surface, undecided,
      [&](Index face) {
        return takes_paint(draft, face, paint) ? std::optional(is_painted(draft, face, paint)) : std::nullopt;
      },
      creases);
  std::vector<bool> stays(draft.labels().size());
  for (const Index face : inside) stays[face] = true;
  std::vector<Index> lost;
  for (const UndecidedFace& entry : undecided) {
    if (!stays[entry.face] && is_painted(draft, entry.face, paint)) lost.push_back(entry.face);
  }
  paint.removes = false;
  paint_faces(draft, inside, paint);
  paint.removes = true;
  if (std::holds_alternative<Label>(paint.layer) && !paint.locks_neighbours && !lost.empty()) {
    hand_over(draft, surface, lost);
  } else {
    paint_faces(draft, lost, paint);
  }
}

}  // namespace

void paint_faces(Draft& draft, std::span<const Index> faces, const Paint& paint) {
  const Label* label = std::get_if<Label>(&paint.layer);
  for (const Index face : faces) {
    if (paint.removes ? !is_painted(draft, face, paint) : !takes_paint(draft, face, paint)) continue;
    if (label) {
      draft.labels()[face] = paint.removes ? Label::gum : *label;
      draft.set_mark(face, Mark::supernumerary, false);
    } else {
      draft.set_mark(face, std::get<Mark>(paint.layer), !paint.removes);
    }
  }
}

void fill(Draft& draft, const EditSurface& surface, Index start, const Paint& paint) {
  constexpr double largest_hole_mm2 = 400;
  const auto look = [&](Index face) {
    return std::tuple(draft.labels()[face], is_painted(draft, face, paint), draft.has(face, Mark::supernumerary),
                      draft.has(face, Mark::trimmed));
  };
  const std::vector<Index> faces = flood(surface, start, [&](Index face) { return look(face) == look(start); });
  if (!paint.removes && draft.labels()[start] == Label::gum && area_of_mm2(surface.mesh, faces) > largest_hole_mm2)
    throw Error("That would fill the whole gum. Close the outline with the brush first.");
  paint_faces(draft, faces, paint);
}

void smooth_border(Draft& draft, const EditSurface& surface, std::span<const Index> stroke, double radius_mm,
                   const Paint& paint) {
  // A bump gives way when it is narrower than about two divided by the inertia.
  recut(draft, surface, faces_within(surface, stroke, radius_mm), paint, Creases::ignored,
        [radius_mm](double /*distance_mm*/) { return std::pair(1.5 / radius_mm, 1.0); });
}

void snap_to_crease(Draft& draft, const EditSurface& surface, std::span<const Index> stroke, const Paint& paint) {
  constexpr double reach_mm = 4;
  constexpr double roughness_mm = 1.5;
  recut(draft, surface, faces_within(surface, stroke, reach_mm), paint, Creases::attract, [](double distance_mm) {
    return std::pair(0.02 + 0.02 * square(distance_mm), 1 + square(distance_mm / roughness_mm));
  });
}

}  // namespace palatrace
