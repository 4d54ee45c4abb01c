#pragma once

#include <filesystem>

#include "core/io/scan.hpp"

namespace palatrace {

/// Which colour stands for which label, in meshes that were labelled by painting them.
using Palette = std::map<Label, Rgb>;

/// A JSON object such as {"gum": "#ffffff", "rugae": [0, 255, 0], "11": "#ff0000"}. Throws ReadError.
Palette read_palette(const std::filesystem::path& path);

/// Where the palette names no colour for the gum, every other colour is gum. Throws ReadError.
Labels labels_from_colours(const Scan& scan, const Palette& palette);

}  // namespace palatrace
