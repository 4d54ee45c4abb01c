// What the same job costs by the published method, and with a library's stock registration.

#include <benchmark/benchmark.h>
#include <oneapi/tbb/parallel_for.h>
#include <vtkIterativeClosestPointTransform.h>
#include <vtkLandmarkTransform.h>
#include <vtkMatrix4x4.h>
#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include "core/anatomy/arch.hpp"
#include "core/base/random.hpp"
#include "core/io/files.hpp"
#include "core/segnet/inference.hpp"
#include "core/segnet/safetensors.hpp"
#include "tests/benchmarks/speed/scans.hpp"

namespace palatrace {
namespace {

const ScanPair& usual_pair() {
  static const ScanPair pair = generate_pair(200'000);
  return pair;
}

/// Renders and predicts a few views with a SegNet of VGG-16's width, and scales the time to 100 views of two scans.
/// Random weights cost as much as trained ones.
void published_network(benchmark::State& state) {
  constexpr int timed_views = 8;
  constexpr int pair_views = 200;
  const NetworkShape shape{.task = Task::labelling, .widths = {64, 128, 256, 512, 512}, .attention = Attention::end};
  write_file(weights_file_name(shape.task), tensor_file_bytes(to_file(SegNet::untrained(shape)), at::kHalf));
  const auto network = open_segnet(".", shape.task, Device::cpu);
  std::filesystem::remove(weights_file_name(shape.task));
  const LabelledMesh& arch = usual_pair().before;
  const Mesh mesh = transformed(arch.mesh, describe_arch(arch.mesh, arch.labels).jaw_from_scan);
  const RayCaster caster(mesh);
  const auto predict = [&](int view) {
    const Vec3 side = (Random(view).direction() + Vec3::UnitZ()).normalized();
    const Camera camera{view_looking_at(arch_middle_mm, side), 256, 256, 0.3};
    benchmark::DoNotOptimize(network->label_pixels(std::array{render_view(mesh, caster, camera)}, mesh, {}));
  };
  tbb::parallel_for(0, 2, predict);
  for ([[maybe_unused]] const auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    tbb::parallel_for(0, timed_views, predict);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(time.count() * pair_views / timed_views);
  }
  state.SetLabel("extrapolated from 8 views");
}
BENCHMARK(published_network)->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(1);

vtkSmartPointer<vtkPolyData> part_of(const LabelledMesh& arch, Label label, const Pose& pose) {
  const Mesh mesh = transformed(filtered(arch, [&](Index face) { return arch.labels[face] == label; }).mesh, pose);
  vtkNew<vtkPoints> points;
  for (const Vec3& vertex : mesh.vertices_mm) points->InsertNextPoint(vertex.data());
  vtkNew<vtkCellArray> faces;
  for (const auto& [a, b, c] : mesh.faces) faces->InsertNextCell({a, b, c});
  auto part = vtkSmartPointer<vtkPolyData>::New();
  part->SetPoints(points);
  part->SetPolys(faces);
  return part;
}

/// Rigid, and otherwise with VTK's defaults.
Pose stock_icp(vtkPolyData* source, vtkPolyData* target) {
  vtkNew<vtkIterativeClosestPointTransform> icp;
  icp->SetSource(source);
  icp->SetTarget(target);
  icp->GetLandmarkTransform()->SetModeToRigidBody();
  icp->Update();
  return Pose(Eigen::Matrix4d(Eigen::Matrix4d::Map(icp->GetMatrix()->GetData()).transpose()));
}

/// The rugae, then each crown. It is given the labels, and starts from the true superimposition.
void vtk_icp(benchmark::State& state) {
  const auto& [before, after] = usual_pair();
  for ([[maybe_unused]] const auto iteration : state) {
    const Pose pre_from_post = stock_icp(part_of(after.scan, Label::rugae, after.pre_from_post),
                                         part_of(before, Label::rugae, Pose::Identity())) *
                               after.pre_from_post;
    for (const auto& [tooth, movement] : after.movements) {
      benchmark::DoNotOptimize(stock_icp(part_of(before, label_of(tooth), Pose::Identity()),
                                         part_of(after.scan, label_of(tooth), pre_from_post)));
    }
  }
}
BENCHMARK(vtk_icp)->UseRealTime()->Unit(benchmark::kMillisecond)->Iterations(3);

}  // namespace

}  // namespace palatrace
