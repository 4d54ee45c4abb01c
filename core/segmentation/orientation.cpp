#include "core/segmentation/orientation.hpp"

#include <Eigen/Eigenvalues>

#include "core/mesh/rigid_fit.hpp"

namespace palatrace {
namespace {

constexpr double clear_misfit_mm = 2.5;

Orientation read_prediction(const View& view, const Image& prediction) {
  using namespace orientation_task;
  std::vector<PointPair> pairs;
  std::vector<double> trust;
  Orientation result{.misfit_mm = 0};
  double total_trust = 0;
  for (std::size_t pixel = 0; pixel < view.pixels.size(); ++pixel) {
    if (view.pixels[pixel].face == no_index) continue;
    trust.push_back(std::exp(-2 * std::clamp<double>(prediction[pixel][log_error_channel], -5, 5)));
    pairs.push_back({view.pixels[pixel].point_mm,
                     arch_middle_mm + position_unit_mm * prediction[pixel].segment<3>(position_channel).cast<double>(),
                     trust.back()});
    result.lower_jaw_logit += trust.back() * prediction[pixel][lower_jaw_channel];
    total_trust += trust.back();
  }
  if (pairs.size() < 200) return {};
  result.lower_jaw_logit /= total_trust;

  for (int round = 0; round < 4; ++round) {
    result.jaw_from_mesh = fit_rigid(pairs);
    result.misfit_mm = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const double distance_mm = (result.jaw_from_mesh * pairs[i].source_mm - pairs[i].target_mm).norm();
      pairs[i].weight = trust[i] / (1 + square(distance_mm / 3));
      // The network's own doubt counts too: a view from behind can be consistent and still mirrored.
      result.misfit_mm += trust[i] / total_trust * (distance_mm + position_unit_mm / std::sqrt(trust[i])) / 2;
    }
  }
  return result;
}

std::vector<Orientation> look(const Mesh& mesh, const RayCaster& caster, const Network& network,
                              const std::vector<Pose>& views_from_mesh) {
  using namespace orientation_task;
  std::vector<View> views;
  std::vector<Image> inputs;
  for (const Pose& view_from_mesh : views_from_mesh) {
    views.push_back(render_view(mesh, caster, {view_from_mesh, size_px, size_px, pixel_mm}));
    inputs.push_back(input(views.back()));
  }
  const std::vector<Image> predictions = network.predict(inputs);
  std::vector<Orientation> found;
  found.reserve(views.size());
  for (std::size_t i = 0; i < views.size(); ++i) found.push_back(read_prediction(views[i], predictions[i]));
  return found;
}

}  // namespace

Orientation find_orientation(const Mesh& mesh, const RayCaster& caster, const Network& network) {
  Mat3 spread = Mat3::Zero();
  for (std::size_t face = 0; face < mesh.faces.size(); ++face)
    spread += mesh.area_mm2(face) * mesh.centre_mm(face) * mesh.centre_mm(face).transpose();
  Eigen::SelfAdjointEigenSolver<Mat3> solver;
  const Mat3 axes = solver.computeDirect(spread).eigenvectors();

  // An arch is flattest along its bite, unless it stands on a tall base.
  Orientation best;
  for (int axis = 0; axis < 3 && best.misfit_mm > clear_misfit_mm; ++axis) {
    std::vector<Pose> second_looks;
    for (const Orientation& rough :
         look(mesh, caster, network,
              {view_looking_at(Vec3::Zero(), axes.col(axis)), view_looking_at(Vec3::Zero(), -axes.col(axis))})) {
      second_looks.push_back(view_looking_at(arch_middle_mm - 4 * Vec3::UnitZ(), Vec3::UnitZ()) * rough.jaw_from_mesh);
    }
    for (const Orientation& found : look(mesh, caster, network, second_looks)) {
      if (found.misfit_mm < best.misfit_mm) best = found;
    }
  }
  return best;
}

}  // namespace palatrace
