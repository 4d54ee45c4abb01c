#include "core/editing/new_crowns.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/editing/identity.hpp"
#include "core/editing/painting.hpp"
#include "core/editing/surface_cut.hpp"

namespace palatrace {
namespace {

constexpr double least_crown_mm2 = 8;

/// Along a usual arch at that place.
Eigen::Vector2d arch_direction(const Vec3& in_jaw_mm) {
  return Eigen::Vector2d(1, -in_jaw_mm.x() / 14 * (1 + square(in_jaw_mm.x() / 20))).normalized();
}

bool is_free(const std::set<Tooth>& present, std::optional<Tooth> tooth) {
  return tooth && !std::ranges::contains(present, tooth->slot(), &Tooth::slot);
}

/// How unlikely a crown of this area is to be that tooth.
double size_misfit(Tooth tooth, double area_mm2) {
  const auto [width_mm, depth_mm, height_mm] = typical_size(tooth);
  const double typical_mm2 = 0.9 * width_mm * depth_mm + 0.7 * (width_mm + depth_mm) * height_mm;
  return std::abs(std::log(area_mm2 / typical_mm2)) + (tooth.position() == 8 ? 0.5 : 0);
}

/// The number behind `tooth`, freed if it was taken.
Tooth make_room_behind(Draft& draft, Tooth tooth) {
  const std::optional<Tooth> behind = next_tooth(tooth, Along::distal);
  if (!behind) throw Error("There is no number behind the third molar. Renumber the quadrant first.");
  const std::set<Tooth> present = teeth_in(draft.labels());
  const auto holder = std::ranges::find(present, behind->slot(), &Tooth::slot);
  if (holder != present.end()) shift_quadrant(draft, *holder, Along::distal);
  return *behind;
}

/// Counts typical widths from the nearest crown, for as long as the numbers are free.
Tooth number_at(Draft& draft, const Mesh& mesh, const Pose& jaw_from_scan, const Vec3& place_mm) {
  std::map<Tooth, Vec3> centres_mm;
  for (const auto& [tooth, faces] : faces_by_tooth(draft.labels()))
    centres_mm[tooth] = jaw_from_scan * area_centre_mm(mesh, faces);
  if (centres_mm.empty())
    throw Error("No crown has a number yet. Choose this one's number in the chart, then click it.");
  const auto distance_mm = [&](const auto& entry) { return (entry.second - place_mm).template head<2>().norm(); };
  const auto nearest = std::ranges::min_element(centres_mm, {}, distance_mm);
  const bool is_leftward = angle_along_arch_rad(place_mm) > angle_along_arch_rad(nearest->second);
  const auto away = [&](Tooth tooth) {
    return is_leftward == (tooth.side() == Side::left) ? Along::distal : Along::mesial;
  };
  const std::set<Tooth> present = teeth_in(draft.labels());
  Tooth tooth = nearest->first;
  for (double left_mm = distance_mm(*nearest); is_free(present, next_tooth(tooth, away(tooth)));) {
    const Tooth next = *next_tooth(tooth, away(tooth));
    const double step_mm = (typical_size(tooth).mesiodistal_mm + typical_size(next).mesiodistal_mm) / 2;
    if (tooth != nearest->first && left_mm < 0.6 * step_mm) break;
    left_mm -= step_mm;
    tooth = next;
  }
  if (tooth != nearest->first) return tooth;
  if (away(tooth) == Along::distal) return make_room_behind(draft, tooth);
  shift_quadrant(draft, tooth, Along::distal);
  return tooth;
}

/// Fissures are creases too, so creases alone would give one cusp. The crown's usual size and height carry the border
/// across them.
std::vector<Index> grow_crown(const Draft& draft, const EditSurface& surface, const Pose& jaw_from_scan, Index start,
                              Tooth tooth) {
  const CrownSize size = typical_size(tooth);
  const double radius_mm = std::max(size.mesiodistal_mm, size.buccolingual_mm) / 2;
  const auto is_open = [&](Index face) {
    return !draft.is_other_crown(face, Label::gum) && !draft.has(face, Mark::trimmed);
  };
  std::vector<ReachedFace> near = faces_within(surface, std::array{start}, 2 * radius_mm + size.height_mm);
  std::erase_if(near, [&](const ReachedFace& entry) { return !is_open(entry.face); });

  Vec3 axis_mm = jaw_from_scan * surface.centres_mm[start];
  std::vector<Index> crown;
  for (int round = 0; round < 3; ++round) {  // Each is centred on the last one's crown.
    const Eigen::Vector2d along = arch_direction(axis_mm);
    const auto from_axis = [&](Index face) {
      const Eigen::Vector2d offset_mm = (jaw_from_scan * surface.centres_mm[face] - axis_mm).head<2>();
      return std::hypot(offset_mm.dot(along) / (0.58 * size.mesiodistal_mm),
                        offset_mm.dot(along.unitOrthogonal()) / (1.2 * radius_mm));
    };
    double top_mm = -std::numeric_limits<double>::infinity();
    for (const auto& [face, distance_mm] : near) {
      if (from_axis(face) < 0.8) top_mm = std::max(top_mm, (jaw_from_scan * surface.centres_mm[face]).z());
    }
    std::vector<UndecidedFace> undecided;
    for (const auto& [face, distance_mm] : near) {
      const double depth = (top_mm - (jaw_from_scan * surface.centres_mm[face]).z()) / size.height_mm;
      const double outside = std::max(from_axis(face) - 1.05, depth - 1);
      if (outside > 0.7) continue;
      const double gain_per_mm = distance_mm < 1 ? 30 : outside < -0.35 ? 1 : -0.5 * outside;
      undecided.push_back({face, gain_per_mm});
    }
    std::vector<bool> is_inside(draft.labels().size());
    for (const Index face : cut_region(
             surface, undecided, [&](Index face) { return is_open(face) ? std::optional(false) : std::nullopt; },
             Creases::attract))
      is_inside[face] = true;
    crown = flood(surface, start, [&](Index face) { return is_inside[face]; });
    axis_mm = jaw_from_scan * area_centre_mm(surface.mesh, crown);
  }
  return crown;
}

}  // namespace

std::array<Tooth, 2> split_crown(Draft& draft, const EditSurface& surface, const Pose& jaw_from_scan,
                                 std::span<const Index> stroke, const Vec3& view_direction) {
  const std::string advice = "Draw one line right across the crown, where the two teeth meet.";
  const std::optional<Tooth> tooth = commonest_tooth(draft.labels(), stroke);
  if (!tooth) throw Error(advice);
  const Vec3& start_mm = surface.centres_mm[stroke.front()];
  const Vec3 across_mm = (surface.centres_mm[stroke.back()] - start_mm).cross(view_direction);
  if (across_mm.norm() < 2) throw Error(advice);

  const std::vector<Index> faces = crown_faces(draft.labels(), *tooth);
  std::vector<UndecidedFace> undecided;
  undecided.reserve(faces.size());
  for (const Index face : faces) {
    const double aside_mm = std::clamp((surface.centres_mm[face] - start_mm).dot(across_mm.normalized()), -4.0, 4.0);
    undecided.push_back({face, 0.2 * aside_mm * square(aside_mm)});
  }
  std::vector<Index> front = cut_region(surface, undecided, [](Index) { return std::nullopt; }, Creases::attract);
  std::vector<Index> back;
  std::ranges::set_difference(faces, front, std::back_inserter(back));
  const auto area_mm2 = [&](const std::vector<Index>& part) { return area_of_mm2(surface.mesh, part); };
  if (std::min(area_mm2(front), area_mm2(back)) < least_crown_mm2) throw Error(advice);
  const auto bearing = [&](const std::vector<Index>& part) {
    return angle_along_arch_rad(jaw_from_scan * area_centre_mm(surface.mesh, part));
  };
  if ((bearing(front) > bearing(back)) == (tooth->side() == Side::left)) std::swap(front, back);

  const std::set<Tooth> present = teeth_in(draft.labels());
  const Tooth before = *next_tooth(*tooth, Along::mesial);
  const std::optional<Tooth> behind = next_tooth(*tooth, Along::distal);
  const auto misfit = [&](Tooth first, Tooth second) {
    return size_misfit(first, area_mm2(front)) + size_misfit(second, area_mm2(back));
  };
  const bool grows_forward =
      is_free(present, before) && (!is_free(present, behind) || misfit(before, *tooth) < misfit(*tooth, *behind));
  const Tooth added = grows_forward ? before : make_room_behind(draft, *tooth);
  for (const Index face : grows_forward ? front : back) draft.labels()[face] = label_of(added);
  draft.segmentation.confidence.erase(*tooth);
  draft.corrections.notes.frames.crowns.erase(*tooth);
  return {*tooth, added};
}

Tooth add_crown(Draft& draft, const EditSurface& surface, const Pose& jaw_from_scan, Index face,
                std::optional<Tooth> number) {
  if (is_tooth(draft.labels()[face]) || draft.has(face, Mark::trimmed))
    throw Error("That place already belongs to a crown. Click a crown that has no label.");
  const Tooth tooth =
      number ? *number : number_at(draft, surface.mesh, jaw_from_scan, jaw_from_scan * surface.centres_mm[face]);
  const auto is_extra = [&](Index each) { return draft.has(each, Mark::supernumerary); };
  const std::vector<Index> crown =
      is_extra(face) ? flood(surface, face, is_extra) : grow_crown(draft, surface, jaw_from_scan, face, tooth);
  if (area_of_mm2(surface.mesh, crown) < least_crown_mm2)
    throw Error("No crown was found there. Click the middle of its biting surface.");
  paint_faces(draft, crown, {.layer = label_of(tooth), .locks_neighbours = false});
  return tooth;
}

}  // namespace palatrace
