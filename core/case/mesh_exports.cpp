#include "core/case/mesh_exports.hpp"

#include "core/case/wording.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/io/vtk_files.hpp"

namespace palatrace {

std::map<std::string, std::string> mesh_exports(const Case& patient_case) {
  std::map<std::string, std::string> files;
  const auto add = [&](const std::string& role, const Timepoint& timepoint, const Pose& pre_from_scan) {
    const Labels& labels = timepoint.segmentation->labels;
    const MeshFile original = labelled_original(*timepoint.scan, labels);
    files[role + "-labelled.ply"] = ply_bytes(original);
    files[role + "-labelled.vtp"] = vtp_bytes(original);
    const MeshFile superimposed = labelled_surface(*timepoint.scan, labels, pre_from_scan);
    files[role + "-superimposed.ply"] = ply_bytes(superimposed);
    for (const auto& [tooth, faces] : faces_by_tooth(labels)) {
      files[role + "-fdi-" + tooth_number(tooth) + ".stl"] =
          stl_bytes(submesh(superimposed.mesh, faces),
                    std::string(patient_case.synthetic ? synthetic_warning : "Palatrace crown, in millimetres"));
    }
  };
  add("pre", patient_case.pre(), Pose::Identity());
  add("post", patient_case.post(), patient_case.comparison->superimposition.pre_from_post);
  return files;
}

}  // namespace palatrace
