#include <iostream>

#include "app/analyser.hpp"
#include "core/base/timings.hpp"
#include "core/case/export_guard.hpp"
#include "core/io/files.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/io/text.hpp"
#include "core/io/vtk_files.hpp"

namespace palatrace {

void run_segment(const SegmentRequest& request) {
  const std::string extension = lower_case(path_text(request.output.extension()));
  if (extension != ".ply" && extension != ".vtp" && !extension.empty()) {
    throw UsageError(path_text(request.output) +
                     ": labels can be written as PLY or VTP. End the name in .ply or .vtp.");
  }
  const std::array inputs{request.scan};
  check_export_path(request.output, inputs);
  Analyser analyser({.model = request.model}, Numbering::fdi);
  analyser.start_loading_model();
  Case single = case_from_files(inputs);
  print_notices(single);
  analyser.segment(single);

  const StageTimer timer("write meshes");
  const Segmentation& segmentation = *single.pre().segmentation;
  const MeshFile file = labelled_original(*single.pre().scan, segmentation.labels);
  write_file(request.output, extension == ".vtp" ? vtp_bytes(file) : ply_bytes(file));
  std::cout << "Teeth (FDI):";
  for (const auto& [tooth, faces] : faces_by_tooth(segmentation.labels)) std::cout << ' ' << tooth_number(tooth);
  std::cout << '\n';
  for (const auto& [tooth, confidence] : segmentation.confidence) {
    if (!confidence.doubtful()) continue;
    std::cout << "Check the number of " << tooth_number(tooth);
    std::cout << (confidence.second_best ? ": it may be " + tooth_number(*confidence.second_best) : "") << ".\n";
  }
}

}  // namespace palatrace
