#include "core/segmentation/evidence.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace palatrace {
namespace {

using namespace labelling_task;

constexpr int width_px = 192;
constexpr int height_px = 176;
constexpr int views_per_batch = 2;

struct Viewpoint {
  double tilt_deg;
  double azimuth_deg;  ///< From the front, toward the patient's left.
};
constexpr std::array<Viewpoint, 6> viewpoints{{{0, 0}, {60, 0}, {57, 68}, {57, -68}, {48, 145}, {48, -145}}};

Camera camera_at(const Viewpoint& viewpoint) {
  const double tilt_rad = radians(viewpoint.tilt_deg);
  const double azimuth_rad = radians(viewpoint.azimuth_deg);
  const Vec3 side(std::sin(tilt_rad) * std::sin(azimuth_rad), std::sin(tilt_rad) * std::cos(azimuth_rad),
                  std::cos(tilt_rad));
  return {view_looking_at(arch_middle_mm - 3 * Vec3::UnitY(), side), width_px, height_px, pixel_mm};
}

}  // namespace

void EvidenceMean::add(const Evidence& evidence, float weight) {
  const float tooth_weight = weight * (1.0001F - evidence.probabilities[0] - evidence.probabilities[1]);
  sum_.probabilities += weight * evidence.probabilities;
  sum_.crown_centre_mm += tooth_weight * evidence.crown_centre_mm;
  weight_ += weight;
  tooth_weight_ += tooth_weight;
}

std::optional<Evidence> EvidenceMean::result() const {
  if (weight_ <= 0 || tooth_weight_ <= 0) return std::nullopt;
  return Evidence{sum_.probabilities / weight_, sum_.crown_centre_mm / tooth_weight_};
}

PredictedViews::PredictedViews(const Mesh& mesh_in_jaw, const Network& network) : views_(viewpoints.size()) {
  const RayCaster caster(mesh_in_jaw);
  tbb::parallel_for(std::size_t{0}, viewpoints.size(), std::size_t{views_per_batch}, [&](std::size_t first) {
    std::vector<View> rendered;
    std::vector<Image> inputs;
    for (std::size_t i = first; i < first + views_per_batch; ++i) {
      rendered.push_back(render_view(mesh_in_jaw, caster, camera_at(viewpoints.at(i))));
      inputs.push_back(input(rendered.back()));
    }
    const std::vector<Image> outputs = network.predict(inputs);
    for (std::size_t i = 0; i < rendered.size(); ++i) {
      const auto& [camera, pixels] = rendered[i];
      const Mat3 jaw_from_offset = offset_unit_mm * camera.view_from_mesh.linear().transpose();
      Predicted& view = views_[first + i];
      view.camera = camera;
      view.heights_mm.reserve(pixels.size());
      view.pixels.reserve(pixels.size());
      for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel) {
        const auto output = outputs[i][pixel];
        const Vec3& point_mm = pixels[pixel].point_mm;
        view.heights_mm.push_back(pixels[pixel].face == no_index ? std::numeric_limits<float>::infinity()
                                                                 : static_cast<float>(camera.project(point_mm).z()));
        view.pixels.push_back(
            {output.head<class_count>(),
             (point_mm + jaw_from_offset * output.segment<3>(offset_channel).cast<double>()).cast<float>()});
      }
    }
  });
}

std::optional<Evidence> PredictedViews::at(const Vec3& point_mm, const Vec3& normal) const {
  EvidenceMean mean;
  for (const Predicted& view : views_) {
    const double facing = std::abs(view.camera.view_from_mesh.linear().row(2).dot(normal));
    const Vec3 seen = view.camera.project(point_mm);
    const bool is_in_picture = seen.x() >= 0 && seen.y() >= 0 && seen.x() < width_px - 1 && seen.y() < height_px - 1;
    if (facing < 0.05 || !is_in_picture) continue;
    const double tolerance_mm = 0.15 + pixel_mm / std::max(facing, 0.4);
    const int left = static_cast<int>(seen.x());
    const int top = static_cast<int>(seen.y());
    for (const int row : {top, top + 1}) {
      for (const int column : {left, left + 1}) {
        const int pixel = row * width_px + column;
        if (std::abs(view.heights_mm[pixel] - seen.z()) > tolerance_mm) continue;
        mean.add(view.pixels[pixel],
                 static_cast<float>(facing * (1 - std::abs(seen.x() - column)) * (1 - std::abs(seen.y() - row))));
      }
    }
  }
  return mean.result();
}

std::vector<Evidence> bake(const Mesh& mesh_in_jaw, const PredictedViews& views) {
  Evidence gum;
  gum.probabilities[0] = 1;
  std::vector<Evidence> evidence(mesh_in_jaw.faces.size(), gum);
  std::vector<char> known(evidence.size(), 0);
  std::vector<Index> queue;
  for (Index face = 0; face < evidence.size(); ++face) {
    if (const auto seen = views.at(mesh_in_jaw.centre_mm(face), mesh_in_jaw.normal(face))) {
      evidence[face] = *seen;
      known[face] = 1;
      queue.push_back(face);
    }
  }
  const FaceNeighbours neighbours = face_neighbours(mesh_in_jaw);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Index other : neighbours[queue[next]]) {
      if (other == no_index || known[other]) continue;
      evidence[other] = evidence[queue[next]];
      known[other] = 1;
      queue.push_back(other);
    }
  }
  return evidence;
}

}  // namespace palatrace
