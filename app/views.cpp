#include <format>
#include <iostream>

#include "app/model_commands.hpp"
#include "core/evaluation/view_pairs.hpp"
#include "core/io/files.hpp"

namespace palatrace {

void run_views(const ViewsRequest& request) {
  const Dataset dataset = request.input.find();
  std::map<std::string, int> name_counts;
  Random random(request.seed);
  for (const LabelledFile& file : dataset.files) {
    std::string name = path_text(file.mesh.stem());
    if (const int count = ++name_counts[file.patient + '/' + name]; count > 1) name += std::format("-{}", count);
    const std::filesystem::path folder = request.folder / path_from_text(file.patient) / path_from_text(name);
    write_view_pairs(dataset.read(file), folder, request.count, request.size_px, random);
    std::cout << std::format("{}: {} views\n", path_text(folder), request.count) << std::flush;
  }
}

}  // namespace palatrace
