#include "core/segmentation/evidence.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <numeric>

#include "core/base/timings.hpp"

namespace palatrace {
namespace {

using labelling_task::class_count;

struct Viewpoint {
  double tilt_deg;
  double azimuth_deg;  ///< From the front, toward the patient's left.

  /// Such a view sees under brackets and bulges, but little of the arch.
  [[nodiscard]] bool is_level() const { return tilt_deg > 80; }
};
constexpr std::array<Viewpoint, 9> viewpoints{
    {{0, 0}, {60, 0}, {57, 68}, {57, -68}, {48, 145}, {48, -145}, {95, 0}, {95, 72}, {95, -72}}};

Camera camera_at(const Viewpoint& viewpoint) {
  using labelling_task::pixel_mm;
  const double tilt_rad = radians(viewpoint.tilt_deg);
  const double azimuth_rad = radians(viewpoint.azimuth_deg);
  const Vec3 target_mm = arch_middle_mm - 3 * Vec3::UnitY();
  if (viewpoint.is_level()) return level_camera(target_mm, tilt_rad, azimuth_rad, 176, 80, pixel_mm);
  return {view_looking_at(target_mm, tilted_direction(tilt_rad, azimuth_rad)), 192, 176, pixel_mm};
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

PredictedViews::PredictedViews(const Mesh& mesh_in_jaw, const VertexColours& colours, const Network& network) {
  StageTimer timer("render views");
  const RayCaster caster(mesh_in_jaw);
  std::vector<View> rendered(viewpoints.size());
  tbb::parallel_for(std::size_t{0}, rendered.size(), [&](std::size_t i) {
    rendered[i] = render_view(mesh_in_jaw, caster, camera_at(viewpoints.at(i)));
  });
  timer.next("network and baking");
  pixels_ = network.label_pixels(rendered, mesh_in_jaw, colours);
  for (std::size_t i = 0; i < rendered.size(); ++i) {
    const auto& [camera, pixels] = rendered[i];
    Seen& view = views_.emplace_back(camera, viewpoints.at(i).is_level() ? 0.3 : 1);
    view.heights_mm.assign(pixels.size(), std::numeric_limits<float>::infinity());
    view.numbers.assign(pixels.size(), no_index);
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel) {
      if (pixels[pixel].face == no_index) continue;
      view.heights_mm[pixel] = static_cast<float>(camera.project(pixels[pixel].point_mm).z());
      view.numbers[pixel] = static_cast<Index>(pixel_faces_.size());
      pixel_faces_.push_back(pixels[pixel].face);
    }
  }
}

void PredictedViews::add_mixture(PixelMixtures& mixtures, const Vec3& point_mm, const Vec3& normal) const {
  mixtures.starts.push_back(std::ssize(mixtures.pixels));
  for (const Seen& view : views_) {
    const Camera& camera = view.camera;
    const double facing = std::abs(camera.view_from_mesh.linear().row(2).dot(normal));
    const Vec3 seen = camera.project(point_mm);
    const bool is_in_picture =
        seen.x() >= 0 && seen.y() >= 0 && seen.x() < camera.width_px - 1 && seen.y() < camera.height_px - 1;
    if (facing < 0.05 || !is_in_picture) continue;
    const double tolerance_mm = 0.15 + labelling_task::pixel_mm / std::max(facing, 0.4);
    const int left = static_cast<int>(seen.x());
    const int top = static_cast<int>(seen.y());
    for (const int row : {top, top + 1}) {
      for (const int column : {left, left + 1}) {
        const int pixel = row * camera.width_px + column;
        if (std::abs(view.heights_mm[pixel] - seen.z()) > tolerance_mm) continue;
        mixtures.pixels.push_back(view.numbers[pixel]);
        mixtures.weights.push_back(static_cast<float>(view.weight * facing * (1 - std::abs(seen.x() - column)) *
                                                      (1 - std::abs(seen.y() - row))));
      }
    }
  }
}

std::vector<std::optional<Evidence>> PredictedViews::at(const Mesh& mesh, const Pose& jaw_from_mesh,
                                                        std::span<const Index> faces) const {
  constexpr std::size_t faces_per_call = 8192;
  std::vector<std::optional<Evidence>> evidence(faces.size());
  tbb::parallel_for(std::size_t{0}, faces.size(), faces_per_call, [&](std::size_t first) {
    const auto some = faces.subspan(first, std::min(faces_per_call, faces.size() - first));
    PixelMixtures mixtures;
    for (const Index face : some)
      add_mixture(mixtures, jaw_from_mesh * mesh.centre_mm(face), jaw_from_mesh.linear() * mesh.normal(face));
    const Eigen::MatrixXf sums = pixels_->mix(mixtures);
    for (Eigen::Index i = 0; i < sums.cols(); ++i) {
      const float weight = sums.col(i).head<class_count>().sum();
      if (weight <= 0) continue;
      Evidence mean{sums.col(i).head<class_count>() / weight};
      mean.crown_centre_mm =
          (jaw_from_mesh * mesh.centre_mm(some[i])).cast<float>() +
          sums.col(i).segment<3>(labelling_task::offset_channel) / (weight * (mean.tooth_probability() + 1e-4F));
      evidence[first + i] = mean;
    }
  });
  return evidence;
}

std::vector<std::pair<Index, int>> PredictedViews::pixel_classes() const {
  PixelMixtures each_alone{
      {}, std::vector<std::int64_t>(pixel_faces_.size()), std::vector<float>(pixel_faces_.size(), 1)};
  std::ranges::iota(each_alone.pixels, 0);
  each_alone.starts = each_alone.pixels;
  const Eigen::MatrixXf outputs = pixels_->mix(each_alone);
  std::vector<std::pair<Index, int>> classes(pixel_faces_.size());
  for (Eigen::Index pixel = 0; pixel < outputs.cols(); ++pixel) {
    classes[pixel].first = pixel_faces_[pixel];
    outputs.col(pixel).head<class_count>().maxCoeff(&classes[pixel].second);
  }
  return classes;
}

std::vector<Evidence> bake(const Mesh& mesh_in_jaw, const PredictedViews& views) {
  const StageTimer timer("network and baking");
  Evidence gum;
  gum.probabilities[0] = 1;
  std::vector<Evidence> evidence(mesh_in_jaw.faces.size(), gum);
  std::vector<char> known(evidence.size(), 0);
  std::vector<Index> faces(evidence.size());
  std::ranges::iota(faces, 0);
  const auto seen = views.at(mesh_in_jaw, Pose::Identity(), faces);
  for (const Index face : faces) {
    if (!seen[face]) continue;
    evidence[face] = *seen[face];
    known[face] = 1;
  }
  fill_from_nearest(face_neighbours(mesh_in_jaw), std::move(known), evidence);
  return evidence;
}

void add_mirrored_look(std::vector<Evidence>& evidence, Mesh mesh_in_jaw, const VertexColours& colours,
                       const Network& network) {
  const Mesh mirror = mirrored({std::move(mesh_in_jaw), {}}).mesh;
  const std::vector<Evidence> seen = bake(mirror, PredictedViews(mirror, colours, network));
  std::array<int, class_count> opposite{0, 1};
  for (const Tooth tooth : all_teeth())
    opposite.at(labelling_task::class_of(label_of(tooth))) = labelling_task::class_of(label_of(tooth.mirrored()));
  for (std::size_t face = 0; face < evidence.size(); ++face) {
    EvidenceMean mean;
    mean.add(evidence[face], 1);
    mean.add({seen[face].probabilities(opposite), seen[face].crown_centre_mm.cwiseProduct(Eigen::Vector3f(-1, 1, 1))},
             1);
    evidence[face] = mean.result().value_or(evidence[face]);
  }
}

}  // namespace palatrace
