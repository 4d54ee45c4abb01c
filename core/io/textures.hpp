#pragma once

#include "core/io/scan.hpp"

namespace palatrace {

/// Reads the textures that the scan names from beside it. One that is lost, unreadable or too large gets a notice.
void attach_textures(Scan& scan, Companions& companions);

/// The number of the texture with this name, which is added if it is new.
TextureNumber texture_number(std::vector<Texture>& textures, std::string_view name);

}  // namespace palatrace
