#include "tests/benchmarks/speed/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <sstream>
#include <thread>

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

/// `getrusage` would count the memory that this program had when it started the other. Zero once that has ended.
double peak_megabytes(pid_t process) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) return std::stod(line.substr(6)) * 1024 / 1e6;
  }
  return 0;
}

std::map<std::string, double> figures_in(const std::string& text) {
  std::map<std::string, double> figures;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t gap = std::min(line.find("  "), line.size());
    std::string_view rest = std::string_view(line).substr(gap);
    if (const auto figure = parse_number<double>(take_word(rest))) figures[line.substr(0, gap)] = *figure;
  }
  return figures;
}

}  // namespace

std::filesystem::path program_folder() { return std::filesystem::canonical("/proc/self/exe").parent_path(); }

ProcessRun run_process(const std::string& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program_folder() / program);
  std::vector<char*> words(arguments.size() + 1, nullptr);
  std::ranges::transform(arguments, words.begin(), [](std::string& argument) { return argument.data(); });
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "messages.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);

  const auto start = std::chrono::steady_clock::now();
  pid_t process = 0;
  const int failure = posix_spawn(&process, words.front(), &streams, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) throw Error(program + " could not be started.");
  ProcessRun run;
  int status = 0;
  while (waitpid(process, &status, WNOHANG) == 0) {
    run.peak_megabytes = std::max(run.peak_megabytes, peak_megabytes(process));
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const std::string messages = read_file("messages.txt");
  if (status != 0) throw Error(program + " failed: " + messages);
  run.figures = figures_in(messages);
  return run;
}

}  // namespace palatrace
