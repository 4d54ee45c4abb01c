#pragma once

#include <QImage>

#include "core/editing/draft.hpp"
#include "ui/presentation/prepared_scan.hpp"
#include "ui/presentation/scene.hpp"

namespace palatrace {

/// A tint that differs from both neighbours'.
QColor crown_tint(Tooth tooth);

/// Which face each pixel shows, and how it is lit. An edit then only needs the pixels coloured anew, which is quick on
/// any computer and for any number of faces.
class FaceImage {
 public:
  struct Look {
    std::optional<Tooth> selected;
    bool curvature = false;
    QColor background;
  };

  struct Coloured {
    QImage image;
    std::map<Tooth, QPointF> crown_places;  ///< The middle of what is seen of each crown, in the projection's units.
  };

  /// `projection` is in the scan's coordinates, and `density` is the image's pixels for each of its units.
  FaceImage(const PreparedScan& scan, const Projection& projection, const QSize& size, double density,
            const Marks& hidden);

  [[nodiscard]] Coloured coloured(const EditSurface& surface, const Draft& draft, const Look& look) const;

 private:
  struct Pixel {
    Index face = no_index;
    float light = 0;
    float gloss = 0;
  };

  QSize size_;
  double density_;
  std::vector<Pixel> pixels_;
};

}  // namespace palatrace
