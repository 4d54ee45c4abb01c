#include <iostream>

#include "app/commands.hpp"
#include "core/base/error.hpp"
#include "core/base/installation.hpp"

int main(int argc, char** argv) {
  using namespace palatrace;
  CLI::App app{"Measures how each upper tooth moved between two scans, relative to the palate.", "palatrace"};
  app.set_version_flag("--version", std::string(program_version()));
  add_train_command(app);

  try {
    app.parse(argc, app.ensure_utf8(argv));
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(ExitCode::usage);
  } catch (const std::exception& error) {
    std::cerr << "palatrace: " << error.what() << '\n';
    const auto* ours = dynamic_cast<const Error*>(&error);
    return static_cast<int>(ours != nullptr ? ours->exit_code() : ExitCode::failure);
  }
}
