#include <CLI/CLI.hpp>
#include <iostream>

#include "app/model_commands.hpp"
#include "app/options.hpp"
#include "app/requests.hpp"
#include "core/base/error.hpp"
#include "core/base/timings.hpp"
#include "core/io/files.hpp"
#include "core/io/text.hpp"

// Options are declared here and in model_commands.cpp alone, because each file that includes CLI11 is slow to compile.
namespace palatrace {
namespace {

void add_numbering_option(CLI::App& command, auto& numbering) {
  add_choice(command, "--numbering", numbering,
             {{"fdi", Numbering::fdi}, {"universal", Numbering::universal}, {"palmer", Numbering::palmer}},
             "Tooth numbers everywhere but in JSON, which is always FDI");
}

/// A painted region belongs to one scan, so a study cannot have one.
void add_analysis_options(CLI::App& command, AnalysisOptions& options, bool offers_region) {
  command.add_flag("--use-labels", options.use_labels,
                   "Take the labels in the files; skip the network and renumber nothing");
  std::vector<std::pair<std::string, std::optional<Reference>>> references{{"palate", Reference::palate},
                                                                           {"whole-rugae", Reference::whole_rugae}};
  if (offers_region) references.emplace_back("painted", Reference::painted);
  auto* reference = add_choice(command, "--reference", options.reference, references, "What to superimpose on");
  auto* teeth =
      command.add_option("--relative-to", options.relative_to, "Superimpose on these teeth instead, such as 16,26")
          ->type_name("TEETH")
          ->excludes(reference);
  if (offers_region) {
    command.add_option("--region", options.region, "For --reference painted: a piece cut out of PRE, and not moved")
        ->type_name("FILE")
        ->excludes(teeth);
  }
  command.add_flag("--accept-doubtful", options.accept_doubtful,
                   "Go on where the palates do not match, with every value marked doubtful");
  add_choice(command, "--date-order", options.date_order,
             {{"refuse", DateOrder::unknown}, {"dmy", DateOrder::day_first}, {"mdy", DateOrder::month_first}},
             "How to read a date such as 01/02/2024");
  add_model_options(command, options.model);
}

void add_result_options(CLI::App& command, ResultOptions& results) {
  command.add_option("--json", results.json, "Write every result as JSON")->type_name("FILE");
  command.add_option("--csv", results.csv, "Write the table as CSV")->type_name("FILE");
  command.add_option("--pdf", results.pdf, "Write the report")->type_name("FILE");
  add_numbering_option(command, results.numbering);
}

void add_segment_command(CLI::App& app) {
  const auto request = std::make_shared<SegmentRequest>();
  CLI::App& command = *app.add_subcommand("segment", "Label the teeth and rugae of one scan");
  add_required_path(command, "SCAN", request->scan, "An upper jaw");
  add_required_path(command, "-o,--output", request->output, "The labelled .ply or .vtp");
  add_model_options(command, request->model);
  command.callback([request] { run_segment(*request); });
}

void add_compare_command(CLI::App& app) {
  const auto request = std::make_shared<CompareRequest>();
  CLI::App& command = *app.add_subcommand("compare", "Print how each tooth moved between two scans");
  add_required_path(command, "PRE", request->pre, "The scan before treatment");
  add_required_path(command, "POST", request->post, "The scan after treatment");
  add_result_options(command, request->results);
  auto* save =
      command.add_option("--save", request->save, "Save the case, with its scans")->type_name("CASE.palatrace");
  command.add_flag("--replace", request->replace_case, "Let --save replace a case")->needs(save);
  command.add_option("--patient", request->patient_name, "The patient's name");
  command.add_option("--patient-id", request->patient_id, "The patient's ID");
  command.add_option("--pre-date", request->pre_date, "Of the first scan, such as 2024-03-05")->type_name("DATE");
  command.add_option("--post-date", request->post_date, "Of the second scan")->type_name("DATE");
  add_analysis_options(command, request->analysis, true);
  command.callback([request] { run_compare(*request); });
}

void add_saved_case_commands(CLI::App& app) {
  struct Request {
    std::filesystem::path case_file;
    std::filesystem::path output;
    ResultOptions results;
  };
  const auto request = std::make_shared<Request>();
  CLI::App& report = *app.add_subcommand("report", "Print and export the results of a saved case");
  add_result_options(report, request->results);
  report.callback([request] { run_report(request->case_file, request->results); });

  CLI::App& meshes =
      *app.add_subcommand("export", "Write a saved case's labelled scans, superimposed scans and crowns");
  add_required_path(meshes, "-o,--output", request->output, "The folder to fill");
  meshes.callback([request] { run_export(request->case_file, request->output); });

  CLI::App& copy = *app.add_subcommand("deidentify", "Copy a saved case without names, dates, notes or original files");
  add_required_path(copy, "-o,--output", request->output, "The new .palatrace file");
  copy.callback([request] { run_deidentify(request->case_file, request->output); });

  for (CLI::App* command : {&report, &meshes, &copy})
    add_required_path(*command, "CASE", request->case_file, "A .palatrace file");
}

void add_batch_command(CLI::App& app) {
  const auto request = std::make_shared<BatchRequest>();
  CLI::App& command = *app.add_subcommand("batch", "Compare every pair of a study, and resume where it stopped");
  add_required_path(command, "LIST", request->list,
                    "CSV with the columns case, pre, post; optionally pre_date, post_date");
  add_required_path(command, "-o,--output", request->folder, "The folder for the cases and the cohort table");
  command.add_option("--shard", request->shard, "Run only every Nth case, from the Ith")->type_name("I/N");
  command.add_flag("--pdf", request->pdf, "Also write each case's report");
  add_numbering_option(command, request->numbering);
  add_analysis_options(command, request->analysis, false);
  command.callback([request] { run_batch(*request); });
}

void print_timings(std::chrono::steady_clock::time_point start) {
  const std::chrono::duration<double> total = std::chrono::steady_clock::now() - start;
  std::cerr << "Stage                    Seconds  Runs\n";
  for (const auto& [stage, seconds, runs] : take_stage_times())
    std::println(std::cerr, "{:<24}{:8.3f}{:6}", stage, seconds, runs);
  std::println(std::cerr, "{:<24}{:8.3f}", "whole command", total.count());
}

int run(int argc, char** argv) {
  const auto start = std::chrono::steady_clock::now();
  CLI::App app{
      "Measures how each upper tooth moved between two scans, relative to the palate.\nWith no command, opens the "
      "window. Not a certified medical device.",
      "palatrace"};
  app.set_version_flag("--version", std::string(program_version()));
  app.require_subcommand(0, 1);

  WindowRequest window;
  auto* files = app.add_option("FILES", window.files, "For the window: PRE POST, one SCAN, or CASE.palatrace")
                    ->expected(0, 2)
                    ->type_name("PATH");
  add_model_options(app, window.model);

  std::filesystem::path demo_folder;
  CLI::App& demo = *app.add_subcommand("demo", "Open a generated case in the window");
  const auto* write =
      demo.add_option("--write", demo_folder, "Write it as pre.ply and post.ply instead")->type_name("DIR");
  add_model_options(demo, window.model);

  add_segment_command(app);
  add_compare_command(app);
  add_saved_case_commands(app);
  add_batch_command(app);
  add_model_commands(app);
  bool timings = false;
  for (CLI::App* command : app.get_subcommands({})) {
    if (command != &demo) command->add_flag("--timings", timings, "Print the time of each stage on standard error");
    // Before a command, these would be taken for the window's and silently ignored.
    command->preparse_callback([&app, files, command](std::size_t) {
      if (files->count() + app.count("--device") + app.count("--model") > 0)
        throw UsageError("Put \"" + command->get_name() + "\" first, and its files and options after it.");
    });
  }
  // Set last, or every command would inherit it.
  app.usage("palatrace [PRE POST | SCAN | CASE.palatrace]\npalatrace COMMAND [--help]");

  try {
    app.parse(argc, app.ensure_utf8(argv));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(ExitCode::usage);
  }
  window.demo = demo.parsed() && write->empty();
  if (!write->empty()) write_demo(demo_folder);
  if (!window.demo && !app.get_subcommands().empty()) {
    if (timings) print_timings(start);
    return 0;
  }

  if (window.files.size() == 1 && !window.files[0].has_extension()) {
    throw UsageError(path_text(window.files[0]) +
                     ": it is neither a command, a scan nor a .palatrace case. See --help.");
  }
  for (const auto& file : window.files) {
    if (!std::filesystem::exists(file))
      throw ReadError(path_text(file) + ": there is no such file or command. Check the name, or see --help.");
  }
  return open_window(window);
}

}  // namespace
}  // namespace palatrace

int main(int argc, char** argv) {
  using namespace palatrace;
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "palatrace: " << error.what() << '\n';
    const auto* ours = dynamic_cast<const Error*>(&error);
    return static_cast<int>(ours != nullptr ? ours->exit_code() : ExitCode::failure);
  }
}
