#include "core/movement/lone_crown.hpp"

#include "core/registration/crown_matching.hpp"

namespace palatrace {

ToothResult judge_lone_crown(Tooth tooth, const JawSurfaces& own, const Mesh& other_surface, const JawSurfaces& other,
                             const Pose& other_from_own, ToothStatus status) {
  constexpr double reach_mm = 14;
  const Vec3 place_mm = other_from_own * own.arch.jaw_from_scan * own.arch.crowns.at(tooth).centre_mm;
  const Vec3 place_on_scan_mm = other.arch.jaw_from_scan.inverse() * place_mm;
  const Patch nearby(other.points_on(other_surface, faces_around(other_surface, place_on_scan_mm, reach_mm)));

  // It may have moved as far as its neighbours, so it is also looked for on high ground that no crown claims.
  std::vector<Vec3> places_mm{place_mm};
  std::vector<OrientedPoint> unclaimed = thinned(nearby.points(), 600);
  std::erase_if(unclaimed, [&](const OrientedPoint& point) {
    return point.point_mm.z() < place_mm.z() - 3 ||
           std::ranges::any_of(
               other.crowns,
               [&](const auto& crown) {
                 const OrientedPoint* nearest = crown.second.nearest(point.point_mm);
                 return nearest != nullptr && (nearest->point_mm - point.point_mm).norm() < 0.5;
               });
  });
  if (!unclaimed.empty()) places_mm.push_back(mean_point_mm(unclaimed));

  if (!find_crown(own, tooth, nearby, places_mm)) return {status};
  return {ToothStatus::not_matched,
          status == ToothStatus::only_pre
              ? "The crown is on the second scan too, but is not labelled there as a tooth of its own."
              : "The crown is on the first scan too, but is not labelled there as a tooth of its own."};
}

}  // namespace palatrace
