#include "core/case/demo.hpp"

#include "core/io/files.hpp"

namespace palatrace {

void write_demo(const std::filesystem::path& folder) {
  const Case demo = demo_case();
  create_folder(folder);
  OutputFiles files;
  for (const Timepoint& timepoint : demo.timepoints) {
    const auto path = folder / timepoint.scan->file_name;
    if (std::filesystem::exists(path) && !read_file(path).contains(synthetic_comment)) {
      throw UsageError(path_text(path) +
                       ": it may be a patient's scan, so it was not overwritten. Choose another folder.");
    }
    files.add(path, timepoint.scan->source.bytes);
  }
  files.commit();
}

}  // namespace palatrace
