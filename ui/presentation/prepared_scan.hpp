#pragma once

#include "core/editing/edit_surface.hpp"
#include "core/io/scan.hpp"
#include "core/mesh/ray_caster.hpp"

namespace palatrace {

struct SurfacePoint {
  Index face;
  Vec3 point_mm;
  Vec3 normal;
};

/// All that is slow to derive for drawing and editing one scan, and that no edit changes. In the scan's coordinates.
class PreparedScan {
 public:
  explicit PreparedScan(std::shared_ptr<const Scan> scan);

  [[nodiscard]] const EditSurface& surface() const { return surface_; }
  /// What is seen first along a line through `through_mm`, looking past the faces that `hidden` marks as trimmed.
  [[nodiscard]] std::optional<SurfacePoint> first_seen(const Vec3& through_mm, const Vec3& direction,
                                                       const Marks& hidden) const;
  /// The same for points that lie side by side.
  [[nodiscard]] std::vector<std::optional<SurfacePoint>> first_seen(std::vector<Vec3> through_mm, const Vec3& direction,
                                                                    const Marks& hidden) const;

 private:
  std::shared_ptr<const Scan> scan_;
  EditSurface surface_;
  std::vector<Vec3> vertex_normals_;
  Eigen::AlignedBox3d box_mm_;
  RayCaster caster_;  ///< About the middle of the box.
};

}  // namespace palatrace
