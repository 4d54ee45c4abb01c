#pragma once

#include <string_view>

namespace palatrace {

/// The first line of `input` names a parser, as in the folder `seeds`, and the rest is given to it.
/// Says whether it was accepted. Throws for an unsound result, or for a refusal with the wrong exit code.
bool try_input(std::string_view input);

}  // namespace palatrace
