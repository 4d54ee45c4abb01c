#include "ui/viewer/surface_widget.hpp"

#include <QVTKOpenGLNativeWidget.h>
#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkLight.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <QTimer>
#include <QVBoxLayout>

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

vtkNew<vtkUnsignedCharArray> colour_array(const char* name, const std::vector<QRgb>& vertex_colours) {
  vtkNew<vtkUnsignedCharArray> array;
  array->SetName(name);
  array->SetNumberOfComponents(4);
  for (const QRgb colour : vertex_colours) array->InsertNextTuple4(qRed(colour), qGreen(colour), qBlue(colour), 255);
  return array;
}

/// One actor for each label, all sharing the scan's vertices.
struct ScanActors {
  explicit ScanActors(const ScanGeometry& scan) {
    const DisplaySurface& surface = scan.surface;
    fill(*positions, surface.mesh.vertices_mm, surface.mesh.vertices_mm, 0);
    fill(*normals, surface.normals, surface.normals, 0);
    vtkNew<vtkPoints> points;
    points->SetData(positions);
    const auto map_colours = colour_array("map", scan.map_colours);
    const auto scan_colours = colour_array("scan", scan.scan_colours);

    std::map<Label, vtkNew<vtkCellArray>> triangles;
    for (std::size_t face = 0; face < surface.labels.size(); ++face) {
      const auto& [a, b, c] = surface.mesh.faces[face];
      triangles[surface.labels[face]]->InsertNextCell({a, b, c});
    }
    for (const auto& [label, cells] : triangles) {
      vtkNew<vtkPolyData> part;
      part->SetPoints(points);
      part->SetPolys(cells);
      part->GetPointData()->SetNormals(normals);
      part->GetPointData()->AddArray(map_colours);
      if (!scan.scan_colours.empty()) part->GetPointData()->AddArray(scan_colours);
      vtkNew<vtkPolyDataMapper> mapper;
      mapper->SetInputData(part);
      mapper->SetColorModeToDirectScalars();
      mapper->SetScalarModeToUsePointFieldData();
      vtkActor* actor = actors[label];
      actor->SetMapper(mapper);
      actor->GetProperty()->SetAmbient(lighting::ambient);
      actor->GetProperty()->SetDiffuse(lighting::diffuse);
      actor->GetProperty()->SetSpecular(lighting::specular(label));
      actor->GetProperty()->SetSpecularPower(lighting::shininess);
    }
  }

  vtkNew<vtkFloatArray> positions;
  vtkNew<vtkFloatArray> normals;
  std::map<Label, vtkNew<vtkActor>> actors;
};

void aim(vtkRenderer& renderer, const SurfaceWidget::Pane& pane, const QSizeF& whole) {
  constexpr double standoff_mm = 300;
  const QRectF viewport = pane.viewport;
  renderer.SetViewport(viewport.left() / whole.width(), 0, viewport.right() / whole.width(), 1);
  const Vec3 focus_mm = pane.projection.unproject(viewport.center());
  const Vec3 eye_mm = focus_mm + standoff_mm * pane.projection.toward_viewer();
  const Vec3 up = pane.projection.view_from_jaw.row(1);
  vtkCamera* camera = renderer.GetActiveCamera();
  camera->ParallelProjectionOn();
  camera->SetParallelScale(viewport.height() / 2 / pane.projection.pixels_per_mm);
  camera->SetFocalPoint(focus_mm.data());
  camera->SetPosition(eye_mm.data());
  camera->SetViewUp(up.data());
  camera->SetClippingRange(1, 2 * standoff_mm);
}

}  // namespace

struct SurfaceWidget::Pipeline {
  vtkNew<vtkGenericOpenGLRenderWindow> window;
  std::array<vtkNew<vtkRenderer>, 2> renderers;
  QTimer render_timer;  ///< Gathers the changes of one turn of the event loop into one frame.
  std::shared_ptr<const CaseGeometry> geometry;
  std::map<Stage, ScanActors> scans;
  std::vector<Vec3> end_normals;
  double animation_time = 0;
};

SurfaceWidget::SurfaceWidget() : pipeline_(std::make_unique<Pipeline>()) {
  auto* canvas = new QVTKOpenGLNativeWidget(pipeline_->window.Get());
  canvas->setFocusPolicy(Qt::NoFocus);
  pipeline_->window->SetMultiSamples(0);  // Multisampling would switch off order-independent transparency.
  for (vtkRenderer* renderer : pipeline_->renderers) {
    vtkNew<vtkLight> light;
    light->SetLightTypeToCameraLight();
    light->SetPosition(lighting::toward_light().data());
    renderer->AddLight(light);
    renderer->UseFXAAOn();
    pipeline_->window->AddRenderer(renderer);
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(canvas);
  pipeline_->render_timer.setSingleShot(true);
  connect(&pipeline_->render_timer, &QTimer::timeout, this, [this, canvas] {
    if (canvas->isValid()) pipeline_->window->Render();
  });
}

SurfaceWidget::~SurfaceWidget() = default;

void SurfaceWidget::set_geometry(const std::shared_ptr<const CaseGeometry>& geometry) {
  for (vtkRenderer* renderer : pipeline_->renderers) renderer->RemoveAllViewProps();
  pipeline_->scans.clear();
  pipeline_->geometry = geometry;
  pipeline_->animation_time = 0;
  if (!geometry) return;
  pipeline_->end_normals = vertex_normals(geometry->animation_end);
  for (const Stage stage : {Stage::pre, Stage::post}) pipeline_->scans.try_emplace(stage, geometry->of(stage));
}

void SurfaceWidget::set_scene(const Scene& scene, const Comparison& comparison, const QColor& background) {
  for (vtkRenderer* renderer : pipeline_->renderers)
    renderer->SetBackground(background.redF(), background.greenF(), background.blueF());
  const double time = scene.mode == ViewMode::animation ? scene.blend : 0;
  if (std::exchange(pipeline_->animation_time, time) != time) {
    const DisplaySurface& start = pipeline_->geometry->pre.surface;
    ScanActors& moving = pipeline_->scans.at(Stage::pre);
    fill(*moving.positions, start.mesh.vertices_mm, pipeline_->geometry->animation_end.vertices_mm, time);
    fill(*moving.normals, start.normals, pipeline_->end_normals, time);
  }
  for (const auto& [stage, scan] : pipeline_->scans) {
    const int pane = scene.pane_of(stage);
    for (const auto& [label, actor] : scan.actors) {
      pipeline_->renderers.at(1 - pane)->RemoveActor(actor);
      pipeline_->renderers.at(pane)->AddActor(actor);
      const QColor colour = scene.colour(stage, label, comparison);
      const double opacity = scene.opacity(stage, label, comparison);
      actor->SetVisibility(opacity > 0);
      const bool in_own_colour = scene.scan_colour && !pipeline_->geometry->of(stage).scan_colours.empty() &&
                                 !(scene.selected && scene.selected == tooth_of(label));
      actor->GetMapper()->SetScalarVisibility(scene.is_mapped() || in_own_colour);
      actor->GetMapper()->SelectColorArray(scene.is_mapped() ? "map" : "scan");
      actor->GetProperty()->SetOpacity(opacity);
      actor->GetProperty()->SetAmbientColor(colour.redF(), colour.greenF(), colour.blueF());
      actor->GetProperty()->SetDiffuseColor(colour.redF(), colour.greenF(), colour.blueF());
    }
  }
  pipeline_->render_timer.start();
}

void SurfaceWidget::set_panes(const std::vector<Pane>& panes) {
  pipeline_->renderers[1]->SetDraw(panes.size() > 1);
  for (std::size_t index = 0; index < panes.size(); ++index) aim(*pipeline_->renderers.at(index), panes[index], size());
  pipeline_->render_timer.start();
}

}  // namespace palatrace
