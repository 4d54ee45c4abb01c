#pragma once

#include "core/mesh/adjacency.hpp"
#include "core/network/network.hpp"

namespace palatrace {

/// What the network says of one place on the surface.
struct Evidence {
  using Classes = Eigen::Matrix<float, labelling_task::class_count, 1>;

  Classes probabilities = Classes::Zero();
  Eigen::Vector3f crown_centre_mm = Eigen::Vector3f::Zero();  ///< In the jaw's frame.

  [[nodiscard]] float tooth_probability() const {
    return probabilities.tail<labelling_task::class_count - labelling_task::first_tooth_class>().sum();
  }
};

/// A mean that lets places on a tooth alone vote for the crown's centre.
class EvidenceMean {
 public:
  void add(const Evidence& evidence, float weight);
  [[nodiscard]] std::optional<Evidence> result() const;

 private:
  Evidence sum_;
  float weight_ = 0;
  float tooth_weight_ = 0;
};

/// The network's predictions for a fixed set of views of a mesh in the jaw's frame.
class PredictedViews {
 public:
  PredictedViews(const Mesh& mesh_in_jaw, const Network& network);

  /// From every view that sees the point, by how squarely. Empty when it is hidden from all.
  [[nodiscard]] std::optional<Evidence> at(const Vec3& point_mm, const Vec3& normal) const;

 private:
  struct Predicted {
    Camera camera;
    std::vector<float> heights_mm;  ///< Toward the viewer.
    std::vector<Evidence> pixels;
  };
  std::vector<Predicted> views_;
};

/// Evidence for every face. A hidden face takes that of the visible ones nearest along the surface.
std::vector<Evidence> bake(const Mesh& mesh_in_jaw, const PredictedViews& views);

}  // namespace palatrace
