#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace palatrace {

struct ProcessRun {
  double seconds = 0;
  double peak_megabytes = 0;
  std::map<std::string, double> figures;  ///< From its lines of words and then a number, as `--timings` prints them.
};

/// Runs a program that lies beside this one, on Linux. Throws when it fails.
ProcessRun run_process(const std::string& program, std::vector<std::string> arguments);

std::filesystem::path program_folder();

}  // namespace palatrace
