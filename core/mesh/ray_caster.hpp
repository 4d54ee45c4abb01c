#pragma once

#include <memory>
#include <optional>

#include "core/mesh/mesh.hpp"

struct RTCSceneTy;

namespace palatrace {

struct RayHit {
  Index face;
  float distance_mm;
  float u;  ///< The weight of the face's second corner.
  float v;  ///< The weight of its third.
};

/// Casts rays at a copy of a mesh, in single precision: keep the mesh near the origin. Safe across threads.
class RayCaster {
 public:
  explicit RayCaster(const Mesh& mesh);

  /// The first face that the ray meets, from either side.
  [[nodiscard]] std::optional<RayHit> cast(const Vec3& origin_mm, const Vec3& unit_direction) const;

  /// The same for parallel rays. Several times quicker where each lies close to the one before.
  [[nodiscard]] std::vector<std::optional<RayHit>> cast(std::span<const Vec3> origins_mm,
                                                        const Vec3& unit_direction) const;

 private:
  std::shared_ptr<RTCSceneTy> scene_;
};

}  // namespace palatrace
