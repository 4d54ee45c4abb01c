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
  PredictedViews(const Mesh& mesh_in_jaw, const VertexColours& colours, const Network& network);

  /// For faces of any mesh of the same surface: from every view that sees the face, by how squarely. Empty for a face
  /// that is hidden from all.
  [[nodiscard]] std::vector<std::optional<Evidence>> at(const Mesh& mesh, const Pose& jaw_from_mesh,
                                                        std::span<const Index> faces) const;

  /// For each pixel that shows the mesh, its face and its likeliest class.
  [[nodiscard]] std::vector<std::pair<Index, int>> pixel_classes() const;

 private:
  struct Seen {
    Camera camera;
    double weight;
    std::vector<float> heights_mm;  ///< Toward the viewer.
    std::vector<Index> numbers;     ///< Of the pixels in `pixels_`.
  };
  void add_mixture(PixelMixtures& mixtures, const Vec3& point_mm, const Vec3& normal) const;

  std::vector<Seen> views_;
  std::vector<Index> pixel_faces_;
  std::unique_ptr<const LabelledPixels> pixels_;
};

/// Evidence for every face. A hidden face takes that of the visible ones nearest along the surface.
std::vector<Evidence> bake(const Mesh& mesh_in_jaw, const PredictedViews& views);

/// Averages in what the network makes of the mesh's mirror image, which is nearly a second opinion.
void add_mirrored_look(std::vector<Evidence>& evidence, Mesh mesh_in_jaw, const VertexColours& colours,
                       const Network& network);

}  // namespace palatrace
