#include "core/simulation/mouth/model_crown.hpp"

#include <charconv>
#include <span>

namespace palatrace {
namespace {

constexpr double full_turn_rad = 2 * std::numbers::pi;
constexpr double ring_step_rad = radians(MeanCrown::last_polar_angle_deg) / MeanCrown::ring_count;

/// The weights of a cubic B-spline's four coefficients from `first` on.
struct SplineWeights {
  int first;
  std::array<double, 4> weights{};

  explicit SplineWeights(double position) : first(static_cast<int>(std::floor(position)) - 1) {
    const double u = position - first - 1;
    weights = {(1 - u) * square(1 - u) / 6, (3 * u - 6) * u * u / 6 + 2.0 / 3, ((3 - 3 * u) * u + 3) * u / 6 + 1.0 / 6,
               u * u * u / 6};
  }
};

double around_at(std::span<const double> values, double azimuth_rad) {
  const int count = static_cast<int>(values.size());
  const SplineWeights spline(azimuth_rad / full_turn_rad * count);
  double value = 0;
  for (int i = 0; i < 4; ++i) value += spline.weights[i] * values[(spline.first + i + 2 * count) % count];
  return value;
}

std::vector<double> individual_radii_mm(const MeanCrown& mean, Random& random) {
  const SmoothField lobes(2.5, random);
  std::vector<double> radii_mm;
  for (int ring = 0; ring < MeanCrown::ring_count; ++ring) {
    for (int step = 0; step < MeanCrown::azimuth_count; ++step) {
      int steps = 0;
      const std::string_view digits = mean.radii.substr(2 * radii_mm.size(), 2);
      std::from_chars(digits.data(), digits.data() + digits.size(), steps, 16);
      const double radius_mm = steps * MeanCrown::radius_step_mm;
      const Vec3 direction = Eigen::AngleAxisd(step * full_turn_rad / MeanCrown::azimuth_count, Vec3::UnitZ()) *
                             (Eigen::AngleAxisd((ring + 0.5) * ring_step_rad, Vec3::UnitY()) * Vec3::UnitZ());
      radii_mm.push_back(radius_mm + 0.1 * lobes(radius_mm * direction));
    }
  }
  return radii_mm;
}

}  // namespace

ModelCrown::ModelCrown(Tooth tooth, const Vec3& jaw_stretch, Random& random)
    : tooth_(tooth),
      shape_(mean_crowns()[std::min(tooth.position(), 7) - 1]),
      radii_mm_(individual_radii_mm(shape_, random)) {
  const Mat3 turn = Eigen::AngleAxisd(radians(shape_.yaw_deg), Vec3::UnitZ()).matrix();
  Vec3 origin_mm(shape_.origin_mm.data());
  if (tooth.position() == 8) origin_mm += Vec3(-0.8, -4, 0);
  const Vec3 size(turn.col(0).cwiseProduct(jaw_stretch).norm(), random.uniform(0.97, 1.03), random.uniform(0.97, 1.05));
  const Eigen::Affine3d left_place =
      Eigen::Translation3d(origin_mm.cwiseProduct(jaw_stretch) + random.normal_vector(0.1)) *
      (rotation_from_vector(random.normal_vector(radians(1.5))) * turn) * Eigen::Scaling(size);
  place(Eigen::Scaling(tooth.side() == Side::right ? -1.0 : 1.0, 1.0, 1.0) * left_place);
}

void ModelCrown::move(const Pose& after_from_before) { place(after_from_before * jaw_from_crown_); }

void ModelCrown::remove() {
  is_present_ = false;
  shape_.margin_heights_mm.fill(-1.5);
  shape_.margin_radii_mm.fill(0.75 * shape_.margin_radii_mm.front());
  place(jaw_from_crown_);
}

void ModelCrown::place(const Eigen::Affine3d& jaw_from_crown) {
  jaw_from_crown_ = jaw_from_crown;
  crown_from_jaw_ = jaw_from_crown.inverse();
  margin_mm_.clear();
  constexpr int sample_count = 32;
  for (int sample = 0; sample < sample_count; ++sample) {
    const double azimuth_rad = sample * full_turn_rad / sample_count;
    const double radius_mm = around_at(shape_.margin_radii_mm, azimuth_rad);
    margin_mm_.push_back(jaw_from_crown * Vec3(radius_mm * std::cos(azimuth_rad), radius_mm * std::sin(azimuth_rad),
                                               around_at(shape_.margin_heights_mm, azimuth_rad)));
  }
}

double ModelCrown::outside_mm(const Vec3& point_mm) const {
  const Vec3 local_mm = crown_from_jaw_ * point_mm;
  const double azimuth_rad = std::atan2(local_mm.y(), local_mm.x());
  const SplineWeights down(std::atan2(local_mm.head<2>().norm(), local_mm.z()) / ring_step_rad - 0.5);
  double radius_mm = 0;
  for (int i = 0; i < 4; ++i) {
    const bool over_pole = down.first + i < 0;
    const std::size_t ring = std::min(over_pole ? -1 - down.first - i : down.first + i, MeanCrown::ring_count - 1);
    const auto radii_mm = std::span(radii_mm_).subspan(ring * MeanCrown::azimuth_count, MeanCrown::azimuth_count);
    radius_mm += down.weights[i] * around_at(radii_mm, azimuth_rad + (over_pole ? std::numbers::pi : 0));
  }
  return local_mm.norm() - radius_mm;
}

double ModelCrown::outside_margin_mm(double x_mm, double y_mm) const {
  const Vec3 local_mm = crown_from_jaw_ * Vec3(x_mm, y_mm, origin_mm().z() - 1);
  const double distance_mm = local_mm.head<2>().norm();
  // From afar the outline counts as round, or its corners would run through the whole palate as folds.
  const double outline_mm = around_at(shape_.margin_radii_mm, std::atan2(local_mm.y(), local_mm.x()));
  return distance_mm - std::lerp(outline_mm, shape_.margin_radii_mm[12], smooth_step(distance_mm, 6, 14));
}

}  // namespace palatrace
