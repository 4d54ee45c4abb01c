#pragma once

#include <span>
#include <string>

#include "core/network/training_job.hpp"

namespace palatrace {

std::string curve_csv(std::span<const CurvePoint> curve);
std::string curve_svg(std::span<const CurvePoint> curve, int step_count, const std::string& title);

}  // namespace palatrace
