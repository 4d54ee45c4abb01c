#include "core/editing/carrying.hpp"

#include <algorithm>

#include "core/editing/identity.hpp"
#include "core/editing/painting.hpp"
#include "core/mesh/face_index.hpp"
#include "core/registration/crown_matching.hpp"

namespace palatrace {
namespace {

constexpr double crown_reach_mm = 11;

/// From the first scan's coordinates to the second's.
std::optional<Pose> locate(const JawSurfaces& from, Tooth tooth, const Mesh& to_mesh, const JawSurfaces& to) {
  const Crown& crown = from.arch.crowns.at(tooth);
  const Vec3 home_mm = from.arch.jaw_from_scan * crown.centre_mm;
  const Vec3 mesial = from.arch.jaw_from_scan.linear() * crown.arch_axes.mesial;
  std::vector<Vec3> places_mm{home_mm};
  for (const double step_mm : {3, -3, 6, -6}) places_mm.emplace_back(home_mm + step_mm * mesial);
  for (const auto& [other, other_crown] : to.arch.crowns) {
    const Vec3 centre_mm = to.arch.jaw_from_scan * other_crown.centre_mm;
    if ((centre_mm - home_mm).norm() < crown_reach_mm) places_mm.push_back(centre_mm);
  }
  const Patch around(
      to.points_on(to_mesh, faces_around(to_mesh, to.arch.jaw_from_scan.inverse() * home_mm, 1.7 * crown_reach_mm)));
  return find_crown(from, tooth, around, places_mm).transform([&](const Pose& pose) -> Pose {
    return to.arch.jaw_from_scan.inverse() * pose * from.arch.jaw_from_scan;
  });
}

CrownFrame moved(CrownFrame frame, const Pose& pose) {
  if (frame.axes) frame.axes = Mat3(pose.linear() * *frame.axes);
  for (std::optional<Vec3>* point_mm : {&frame.tip_mm, &frame.mesial_contact_mm, &frame.distal_contact_mm}) {
    if (*point_mm) *point_mm = Vec3(pose * **point_mm);
  }
  return frame;
}

struct Counterpart {
  Index face;
  Index source;
  bool coincides;  ///< To within a scanner's error, as enamel does. Gum only comes near.
};

std::vector<Counterpart> counterparts(const Mesh& from_mesh, const Vec3& centre_mm, const Mesh& to_mesh,
                                      const Pose& to_from_source) {
  const FaceIndex index(from_mesh, faces_around(from_mesh, centre_mm, crown_reach_mm));
  const Pose source_from_target = to_from_source.inverse();
  std::vector<Counterpart> found;
  for (const Index face : faces_around(to_mesh, to_from_source * centre_mm, crown_reach_mm)) {
    const Vec3 place_mm = source_from_target * to_mesh.centre_mm(face);
    const auto [source, distance_mm] = index.nearest(place_mm);
    const double gap_mm = std::abs((place_mm - from_mesh.centre_mm(source)).dot(from_mesh.normal(source)));
    const Vec3 normal = to_from_source.linear() * from_mesh.normal(source);
    if (gap_mm < 0.8 && distance_mm < 1.5)
      found.push_back({face, source, gap_mm < 0.2 && distance_mm < 0.7 && normal.dot(to_mesh.normal(face)) > 0.3});
  }
  return found;
}

void carry_crown(const Draft& from, Tooth tooth, std::span<const Counterpart> pairs, const Mesh& to_mesh, Draft& to) {
  const Label label = label_of(tooth);
  std::vector<Index> covered;
  for (const auto& [face, source, coincides] : pairs) {
    if (coincides && from.labels()[source] == label && !to.has(face, Mark::trimmed)) covered.push_back(face);
  }
  const auto share_covered = [&](Tooth other) {
    std::vector<Index> common;
    const std::vector<Index> faces = crown_faces(to.labels(), other);
    std::ranges::set_intersection(faces, covered, std::back_inserter(common));
    return area_of_mm2(to_mesh, common) / area_of_mm2(to_mesh, faces);
  };
  const std::optional<Tooth> known_as = commonest_tooth(to.labels(), covered);
  if (known_as && share_covered(*known_as) > 0.65) give_number(to, *known_as, tooth);
  if (teeth_in(to.labels()).contains(tooth) && share_covered(tooth) < 0.1) {
    if (!known_as || share_covered(*known_as) < 0.3)
      throw Error("Another crown has that number on the other scan. Renumber it there first.");
    give_number(to, *known_as, tooth);
  }
  for (const auto& [face, source, coincides] : pairs) {
    const Label there = from.labels()[source];
    if (to.labels()[face] == label && there != label)
      to.labels()[face] = is_tooth(there) && !coincides ? label : Label::gum;
    if (coincides && there == label && from.has(source, Mark::masked)) to.set_mark(face, Mark::masked, true);
  }
  for (const Index face : covered) {
    to.labels()[face] = label;
    to.set_mark(face, Mark::supernumerary, false);
  }
  if (!from.segmentation.confidence.contains(tooth)) to.segmentation.confidence.erase(tooth);
}

/// A bracket, or the enamel under one, is on one scan only. It belongs to the crown that surrounds it.
void close_holes(const Mesh& mesh, const std::set<Tooth>& teeth, Draft& draft) {
  constexpr double largest_hole_mm2 = 70;
  const FaceNeighbours neighbours = face_neighbours(mesh);
  Labels& labels = draft.labels();
  for (const std::vector<Index>&region :
       connected_regions(neighbours, [&](Index a, Index b) { return labels[a] == labels[b]; })) {
    if (labels[region.front()] != Label::gum || area_of_mm2(mesh, region) > largest_hole_mm2) continue;
    std::set<Label> around;
    for (const Index face : region) {
      for (const Index other : neighbours[face]) {
        if (other != no_index && labels[other] != Label::gum) around.insert(labels[other]);
      }
    }
    const std::optional<Tooth> tooth = around.size() == 1 ? tooth_of(*around.begin()) : std::nullopt;
    if (tooth && teeth.contains(*tooth)) paint_faces(draft, region, {label_of(*tooth)});
  }
}

}  // namespace

std::set<Tooth> carry_crowns(const Mesh& from_mesh, const Draft& from, std::span<const Tooth> teeth,
                             const Mesh& to_mesh, Draft& to, const Progress& progress) {
  const JawSurfaces source(from_mesh, from.labels(), from.corrections);
  const JawSurfaces target(to_mesh, to.labels(), to.corrections);
  std::set<Tooth> carried;
  for (double done = 0; const Tooth tooth : teeth) {
    progress.report(done++ / static_cast<double>(teeth.size()));
    const auto to_from_source = source.crowns.contains(tooth) ? locate(source, tooth, to_mesh, target) : std::nullopt;
    if (!to_from_source) continue;
    carry_crown(from, tooth, counterparts(from_mesh, source.arch.crowns.at(tooth).centre_mm, to_mesh, *to_from_source),
                to_mesh, to);
    if (const auto& frames = from.corrections.notes.frames.crowns; frames.contains(tooth))
      to.corrections.notes.frames.crowns[tooth] = moved(frames.at(tooth), *to_from_source);
    carried.insert(tooth);
  }
  close_holes(to_mesh, carried, to);
  return carried;
}

void take_model_labels(Draft& draft, const Segmentation& model, std::vector<bool> edited_faces,
                       std::set<Tooth> edited_teeth) {
  for (const Tooth tooth : teeth_in(draft.labels())) {
    if (!draft.segmentation.confidence.contains(tooth) || draft.corrections.notes.frames.crowns.contains(tooth))
      edited_teeth.insert(tooth);
  }
  edited_teeth.insert(draft.corrections.notes.missing.begin(), draft.corrections.notes.missing.end());
  const auto is_edited = [&](Label label) { return tooth_of(label) && edited_teeth.contains(*tooth_of(label)); };
  for (std::size_t face = 0; face < edited_faces.size(); ++face) {
    edited_faces[face] = edited_faces[face] || is_edited(draft.labels()[face]) ||
                         draft.has(face, Mark::supernumerary) || draft.has(face, Mark::trimmed);
  }
  // A crown of the model's that is mostly the user's work, or has one of the user's numbers, is left out whole.
  std::set<Tooth> refused = edited_teeth;
  for (const auto& [tooth, faces] : faces_by_tooth(model.labels)) {
    if (2 * std::ranges::count_if(faces, [&](Index face) { return edited_faces[face]; }) > std::ssize(faces))
      refused.insert(tooth);
  }
  for (std::size_t face = 0; face < edited_faces.size(); ++face) {
    if (edited_faces[face]) continue;
    const std::optional<Tooth> tooth = tooth_of(model.labels[face]);
    draft.labels()[face] = tooth && refused.contains(*tooth) ? Label::gum : model.labels[face];
  }
  for (const auto& [tooth, confidence] : model.confidence) {
    if (!refused.contains(tooth)) draft.segmentation.confidence[tooth] = confidence;
  }
}

}  // namespace palatrace
