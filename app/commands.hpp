#pragma once

#include <CLI/CLI.hpp>

namespace palatrace {

// Each adds a subcommand whose callback does the work, and reports failure by throwing an Error.
void add_train_command(CLI::App& app);

}  // namespace palatrace
