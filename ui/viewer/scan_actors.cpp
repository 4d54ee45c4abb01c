#include "ui/viewer/scan_actors.hpp"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>

#include "ui/presentation/surface_maps.hpp"

namespace palatrace {
namespace {

void fill(vtkFloatArray& array, const std::vector<Vec3>& from, const std::vector<Vec3>& to, double share) {
  array.SetNumberOfComponents(3);
  array.SetNumberOfTuples(static_cast<vtkIdType>(from.size()));
  float* values = array.GetPointer(0);
  for (std::size_t index = 0; index < from.size(); ++index) {
    Eigen::Map<Eigen::Vector3f>(values + 3 * index) = (from[index] + share * (to[index] - from[index])).cast<float>();
  }
  array.Modified();
}

void fill(vtkUnsignedCharArray& array, const std::vector<QRgb>& vertex_colours) {
  array.Reset();
  for (const QRgb colour : vertex_colours) array.InsertNextTuple4(qRed(colour), qGreen(colour), qBlue(colour), 255);
  array.Modified();
}

}  // namespace

ScanActors::ScanActors(const ScanGeometry& scan, Stage stage) : stage_(stage) {
  move(scan.surface, scan.surface.mesh, scan.surface.normals, 0);
  vtkNew<vtkPoints> points;
  points->SetData(positions_);
  vertices_->SetPoints(points);
  vertices_->GetPointData()->SetNormals(normals_);
  for (const auto& [array, name] : {std::pair(map_.Get(), "map"), {own_colours_.Get(), "scan"}}) {
    array->SetName(name);
    array->SetNumberOfComponents(4);
    vertices_->GetPointData()->AddArray(array);
  }
  fill(*own_colours_, scan.scan_colours);

  for (const auto& [label, faces] : full_faces_by_label(scan.surface)) {
    const Part& part = parts_[label];
    feed(*part.full, faces);
    part.actor->GetProperty()->SetAmbient(lighting::ambient);
    part.actor->GetProperty()->SetDiffuse(lighting::diffuse);
    part.actor->GetProperty()->SetSpecular(lighting::specular(label));
    part.actor->GetProperty()->SetSpecularPower(lighting::shininess);
  }
}

void ScanActors::set_coarse_faces(const FacesByLabel& faces) {
  for (const auto& [label, part] : parts_)
    feed(*part.coarse, faces.contains(label) ? faces.at(label) : std::vector<Face>());
}

void ScanActors::move(const DisplaySurface& start, const Mesh& end, const std::vector<Vec3>& end_normals,
                      double share) {
  fill(*positions_, start.mesh.vertices_mm, end.vertices_mm, share);
  fill(*normals_, start.normals, end_normals, share);
}

std::size_t ScanActors::show(const Shot& shot, bool coarse, vtkRenderer& renderer) {
  const Scene& scene = shot.scene;
  const bool is_mapped = scene.mapped_stage() == stage_;
  if (is_mapped && map_->GetNumberOfTuples() == 0) fill(*map_, map_colours(*shot.geometry, stage_));
  vtkRenderer* const last_renderer = std::exchange(renderer_, &renderer);
  std::size_t face_count = 0;
  for (const auto& [label, part] : parts_) {
    if (last_renderer != &renderer) {
      if (last_renderer) last_renderer->RemoveActor(part.actor);
      renderer.AddActor(part.actor);
    }
    const double opacity = scene.opacity(stage_, label, *shot.comparison);
    const bool in_own_colour = scene.scan_colour && own_colours_->GetNumberOfTuples() > 0 &&
                               !(scene.selected && scene.selected == tooth_of(label));
    vtkMapper* mapper = coarse ? part.coarse.Get() : part.full.Get();
    mapper->SetScalarVisibility(is_mapped || in_own_colour);
    mapper->SelectColorArray(is_mapped ? "map" : "scan");
    const QColor colour = scene.colour(stage_, label, *shot.comparison);
    part.actor->SetMapper(mapper);
    part.actor->SetVisibility(opacity > 0);
    part.actor->GetProperty()->SetOpacity(opacity);
    part.actor->GetProperty()->SetAmbientColor(colour.redF(), colour.greenF(), colour.blueF());
    part.actor->GetProperty()->SetDiffuseColor(colour.redF(), colour.greenF(), colour.blueF());
    if (opacity > 0) face_count += mapper->GetInput()->GetNumberOfCells();
  }
  return face_count;
}

void ScanActors::feed(vtkPolyDataMapper& mapper, const std::vector<Face>& faces) const {
  vtkNew<vtkCellArray> cells;
  for (const auto& [a, b, c] : faces) cells->InsertNextCell({a, b, c});
  vtkNew<vtkPolyData> data;
  data->ShallowCopy(vertices_);
  data->SetPolys(cells);
  mapper.SetInputData(data);
  mapper.SetColorModeToDirectScalars();
  mapper.SetScalarModeToUsePointFieldData();
}

}  // namespace palatrace
