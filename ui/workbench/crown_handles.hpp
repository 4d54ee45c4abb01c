#pragma once

#include "ui/presentation/prepared_scan.hpp"
#include "ui/presentation/scene.hpp"

class QPainter;

namespace palatrace {

/// The ends of a crown's axes and its landmarks, as things to drag. Projections are in the scan's coordinates.
class CrownHandles {
 public:
  enum class Handle { mesial_axis, buccal_axis, occlusal_axis, tip, mesial_contact, distal_contact };

  CrownHandles(const Crown& crown, CrownFrame placed) : crown_(crown), placed_(std::move(placed)) {}

  [[nodiscard]] const CrownFrame& placed() const { return placed_; }
  [[nodiscard]] Vec3 place_mm(Handle handle) const;
  [[nodiscard]] std::optional<Handle> handle_at(const Projection& projection, const QPointF& point) const;
  /// An axis turns the other two with it. A landmark follows the surface `under` the pointer.
  void drag(Handle handle, const Projection& projection, const QPointF& point,
            const std::optional<SurfacePoint>& under);
  void draw(QPainter& painter, const Projection& projection) const;

 private:
  [[nodiscard]] Mat3 axes() const { return placed_.axes.value_or(crown_.crown_axes.columns()); }

  Crown crown_;
  CrownFrame placed_;
};

}  // namespace palatrace
