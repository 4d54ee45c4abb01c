// Times the program's commands as whole processes. See docs/performance.md.

#include <benchmark/benchmark.h>

#include <format>

#include "core/io/files.hpp"
#include "tests/benchmarks/speed/process.hpp"
#include "tests/benchmarks/speed/scans.hpp"

namespace palatrace {
namespace {

constexpr std::int64_t usual_face_count = 200'000;

/// Reports the mean time, the peak memory, and the mean of each figure that the program prints.
void measure(benchmark::State& state, const std::vector<std::string>& arguments,
             const std::string& program = "palatrace") {
  for ([[maybe_unused]] const auto iteration : state) {
    std::filesystem::remove_all("out");
    std::filesystem::create_directory("out");
    const ProcessRun run = run_process(program, arguments);
    state.SetIterationTime(run.seconds);
    state.counters["MB"] = std::max(state.counters["MB"].value, run.peak_megabytes);
    for (const auto& [name, figure] : run.figures)
      state.counters[name].value += figure / static_cast<double>(state.max_iterations);
  }
}

std::string saved_case(std::int64_t face_count = usual_face_count) {
  const auto [pre, post] = pair_files(face_count);
  run_process("palatrace", {"compare", pre, post, "--save", "case.palatrace", "--replace"});
  return "case.palatrace";
}

void start_up(benchmark::State& state) { measure(state, {"--version"}); }

void segment(benchmark::State& state) {
  measure(state, {"segment", pair_files(usual_face_count)[0], "-o", "out/labelled.ply"});
}

void compare_json(benchmark::State& state) {
  const auto [pre, post] = pair_files(state.range(0));
  measure(state, {"compare", pre, post, "--json", "out/movement.json", "--timings"});
}

void compare_pdf(benchmark::State& state) {
  const auto [pre, post] = pair_files(usual_face_count);
  measure(state, {"compare", pre, post, "--pdf", "out/report.pdf"});
}

void report_pdf(benchmark::State& state) {
  measure(state, {"report", saved_case(), "--pdf", "out/report.pdf", "--timings"});
}
void export_meshes(benchmark::State& state) { measure(state, {"export", saved_case(), "-o", "out"}); }
void deidentify(benchmark::State& state) { measure(state, {"deidentify", saved_case(), "-o", "out/copy.palatrace"}); }

void batch(benchmark::State& state) {
  const auto [pre, post] = pair_files(state.range(0));
  std::string list = "case,pre,post\n";
  for (std::int64_t number = 0; number < state.range(1); ++number) list += std::format("{},{},{}\n", number, pre, post);
  write_file("list.csv", list);
  measure(state, {"batch", "list.csv", "-o", "out"});
}

void measure_window(benchmark::State& state, const std::vector<std::string>& arguments) {
  if (std::getenv("DISPLAY") == nullptr || !exists(program_folder() / "window_benchmark")) {
    state.SkipWithMessage("It needs a display, and a build with the window.");
    return;
  }
  measure(state, arguments, "window_benchmark");
}

void first_picture(benchmark::State& state) { measure_window(state, {"first-picture", saved_case()}); }
void first_table(benchmark::State& state) {
  const auto [pre, post] = pair_files(usual_face_count);
  measure_window(state, {"first-picture", pre, post});
}
void window(benchmark::State& state) { measure_window(state, {"steps", saved_case(state.range(0))}); }
void network(benchmark::State& state) { measure(state, {}, "network_benchmark"); }

}  // namespace

void register_commands() {
  const auto add = [](const char* name, void (*function)(benchmark::State&), int runs) {
    return benchmark::RegisterBenchmark(name, function)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond)
        ->Iterations(runs);
  };
  add("start_up", start_up, 5);
  add("segment", segment, 5);
  add("compare_json", compare_json, 5)->ArgName("faces")->Arg(usual_face_count);
  add("compare_json", compare_json, 3)->ArgName("faces")->Arg(1'000'000)->Arg(2'000'000);
  add("compare_pdf", compare_pdf, 3);
  add("report_pdf", report_pdf, 3);
  add("export", export_meshes, 3);
  add("deidentify", deidentify, 3);
  add("batch", batch, 1)->ArgNames({"faces", "cases"})->Args({usual_face_count, 10});
  add("first_picture", first_picture, 5);
  add("first_table", first_table, 5);
  add("window", window, 3)->ArgName("faces")->Arg(usual_face_count);
  add("window", window, 1)->ArgName("faces")->Arg(1'000'000);
  add("network", network, 1);
  add("long_study", batch, 1)->ArgNames({"faces", "cases"})->Args({30'000, 20})->Args({30'000, 200});
}

}  // namespace palatrace

int main(int argc, char** argv) {
  benchmark::SetBenchmarkFilter("-long_study");
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const auto folder = palatrace::program_folder().parent_path() / "benchmark-scans";
  std::filesystem::create_directory(folder);
  std::filesystem::current_path(folder);
  palatrace::register_commands();
  benchmark::RunSpecifiedBenchmarks();
  std::filesystem::remove_all("out");
}
