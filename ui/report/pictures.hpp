#pragma once

#include <QImage>

#include "ui/presentation/scene.hpp"

namespace palatrace {

struct Picture {
  QImage image;
  Scene scene;
  Projection projection;  ///< Its area is the picture's size on the page, at the origin.
};

/// The slow part of a report. No option changes it.
struct ReportPictures {
  Picture occlusal, front, right, left, distance, reference, pre, post;
};

/// Casts rays, so needs no OpenGL.
ReportPictures render_pictures(const Comparison& comparison, const CaseGeometry& geometry,
                               const Progress& progress = {});

}  // namespace palatrace
