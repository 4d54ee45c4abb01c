#include "core/editing/edit_surface.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <queue>

#include "core/base/error.hpp"

namespace palatrace {
namespace {

std::vector<Vec3> smoothed_face_normals(const Mesh& mesh) {
  constexpr double smoothed_area_mm2 = 0.06;
  const double mean_area_mm2 = total_area_mm2(mesh) / static_cast<double>(mesh.faces.size());
  const int passes = static_cast<int>(std::min(4.0, smoothed_area_mm2 / (mean_area_mm2 + 1e-9) / 2));
  std::vector<Vec3> at_vertices = vertex_normals(mesh);
  std::vector<Vec3> normals(mesh.faces.size());
  for (int pass = 0;; ++pass) {
    std::ranges::transform(mesh.faces, normals.begin(),
                           [&](const Face& face) { return smooth_normal(face, at_vertices); });
    if (pass == passes) return normals;
    for (std::size_t face = 0; face < normals.size(); ++face) {
      for (const Index vertex : mesh.faces[face]) at_vertices[vertex] += normals[face];
    }
    for (Vec3& normal : at_vertices) normal.normalize();
  }
}

/// Teeth are the ridged part of a scan. They lie near one plane, in an arch that is open at the back.
Mat3 guess_axes(const EditSurface& surface, std::span<const double> weights, const Vec3& middle_mm) {
  Mat3 spread_mm2 = Mat3::Zero();
  Vec3 facing = Vec3::Zero();
  for (std::size_t face = 0; face < weights.size(); ++face) {
    const Vec3 offset_mm = surface.centres_mm[face] - middle_mm;
    spread_mm2 += weights[face] * offset_mm * offset_mm.transpose();
    facing += weights[face] * surface.normals[face];
  }
  const Mat3 axes = Eigen::SelfAdjointEigenSolver<Mat3>(spread_mm2).eigenvectors();
  const Vec3 z = std::copysign(1.0, axes.col(0).dot(facing)) * axes.col(0);
  Vec3 y = axes.col(1);
  double least = std::numeric_limits<double>::infinity();
  for (int turn_deg = 0; turn_deg < 360; turn_deg += 5) {
    const Vec3 forward = Eigen::AngleAxisd(radians(turn_deg), z) * axes.col(1);
    double behind = 0;
    for (std::size_t face = 0; face < weights.size(); face += 7)
      behind +=
          weights[face] * std::pow(std::min(0.0, unit_across(surface.centres_mm[face] - middle_mm, z).dot(forward)), 8);
    if (behind < least) std::tie(least, y) = std::pair(behind, forward);
  }
  return (Mat3() << y.cross(z).transpose(), y.transpose(), z.transpose()).finished();
}

}  // namespace

EditSurface::EditSurface(const Mesh& surface)
    : mesh(surface),
      neighbours(face_neighbours(surface)),
      normals(smoothed_face_normals(surface)),
      bends_per_mm(surface.faces.size()) {
  centres_mm.reserve(mesh.faces.size());
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) centres_mm.push_back(mesh.centre_mm(face));
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
    for (std::size_t side = 0; side < 3; ++side) {
      const Index other = neighbours[face][side];
      if (other == no_index) continue;

      bends_per_mm[face][side] =
          static_cast<float>(concavity_per_mm(centres_mm[other] - centres_mm[face], normals[face], normals[other]));
    }
  }
}

double EditSurface::sharpest_bend_per_mm(Index face) const {
  const auto [ridge, crease] = std::ranges::minmax(bends_per_mm[face]);
  return 2 * crease > -ridge ? crease : ridge;  // A gum line runs round a convex crown, and is still a crease.
}

std::vector<ReachedFace> faces_within(const EditSurface& surface, std::span<const Index> starts, double reach_mm) {
  // Paths from centre to centre would zigzag, so they run straight from an anchor until the surface has turned.
  struct Step {
    double distance_mm;
    Index face;
    ReachedFace anchor;
    bool operator<(const Step& other) const { return distance_mm > other.distance_mm; }
  };
  constexpr double flat_cosine = 0.9;
  std::priority_queue<Step> frontier;
  for (const Index face : starts) frontier.push({0, face, {face, 0}});
  std::vector<bool> is_reached(surface.neighbours.size());
  std::vector<ReachedFace> reached;
  while (!frontier.empty()) {
    const Step step = frontier.top();
    frontier.pop();
    if (is_reached[step.face]) continue;
    is_reached[step.face] = true;
    reached.push_back({step.face, step.distance_mm});
    for (const Index next : surface.neighbours[step.face]) {
      if (next == no_index || is_reached[next]) continue;
      const bool is_flat = surface.normals[next].dot(surface.normals[step.anchor.face]) > flat_cosine;
      const ReachedFace anchor = is_flat ? step.anchor : reached.back();
      const double distance_mm =
          anchor.distance_mm + (surface.centres_mm[next] - surface.centres_mm[anchor.face]).norm();
      if (distance_mm <= reach_mm) frontier.push({distance_mm, next, anchor});
    }
  }
  return reached;
}

std::vector<Index> faces_under_brush(const EditSurface& surface, Index centre, double radius_mm) {
  const std::vector<ReachedFace> reached = faces_within(surface, std::array{centre}, radius_mm);
  std::vector<Index> faces(reached.size());
  std::ranges::transform(reached, faces.begin(), &ReachedFace::face);
  return faces;
}

Pose working_frame(const EditSurface& surface, const Labels& labels, const UserFrames& frames) {
  try {
    return describe_arch(surface.mesh, labels, frames).jaw_from_scan;
  } catch (const UnmeasurableError&) {
    std::vector<double> weights(labels.size());
    Vec3 middle_mm = Vec3::Zero();
    double total = 0;
    for (Index face = 0; face < weights.size(); ++face) {
      weights[face] = std::min(0.5, surface.mesh.area_mm2(face)) *
                          square(std::clamp(-surface.sharpest_bend_per_mm(face), 0.01, 1.0)) +
                      1e-12;
      middle_mm += weights[face] * surface.centres_mm[face];
      total += weights[face];
    }
    middle_mm /= total;
    Pose frame = Pose::Identity();
    frame.linear() =
        frames.jaw ? Mat3(frame_from_landmarks(*frames.jaw).linear()) : guess_axes(surface, weights, middle_mm);
    const Vec3 usual_middle_mm(0, -21, -1);
    frame.translation() = usual_middle_mm - frame.linear() * middle_mm;
    return frame;
  }
}

}  // namespace palatrace
