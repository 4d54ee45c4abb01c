#pragma once

#include <QRectF>

#include "ui/presentation/movement_table.hpp"

class QPainter;

namespace palatrace {

/// One column of the table as bars along the arch, with each tooth's uncertainty and the threshold.
/// Translations share one scale, and angles another.
void draw_component_chart(QPainter& painter, const QRectF& box, const MovementTable& table, std::size_t column,
                          double threshold);

/// A sketch of a crown with the positive and negative direction of one of the six clinical components.
void draw_direction_figure(QPainter& painter, const QRectF& box, std::size_t component);

}  // namespace palatrace
