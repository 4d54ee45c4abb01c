#include "tests/support/sample_cases.hpp"

#include "core/case/analysis.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/simulation/generated_arch.hpp"
#include "core/simulation/treatment.hpp"

namespace palatrace {

const LabelledMesh& small_arch() {
  static const LabelledMesh arch = [] {
    LabelledMesh coarse = generate_arch({.edge_mm = 1.5});
    for (Vec3& vertex : coarse.mesh.vertices_mm) vertex = (vertex * 1024).array().round() / 1024;
    return coarse;
  }();
  return arch;
}

std::string labelled_ply(const LabelledMesh& arch) {
  return ply_bytes({.mesh = arch.mesh, .face_labels = arch.labels});
}

const Case& labelled_case() {
  static const Case labelled = [] {
    const LabelledMesh before = generate_arch({.edge_mm = 0.5});
    const TreatedArch after = simulate_treatment(
        before,
        {.movements = {{fdi_tooth(13), Pose(Eigen::Translation3d(canine_shift_mm()))}}, .extracted = {fdi_tooth(24)}});
    Case made;
    made.timepoints.push_back({std::make_shared<const Scan>(parse_scan("before.ply", {labelled_ply(before), {}}))});
    made.timepoints.push_back({std::make_shared<const Scan>(parse_scan("after.ply", {labelled_ply(after.scan), {}}))});
    use_file_labels(made);
    return made;
  }();
  return labelled;
}

const Case& analysed_case() {
  static const Case analysed = [] {
    Case made = labelled_case();
    compare_timepoints(made);
    return made;
  }();
  return analysed;
}

}  // namespace palatrace
