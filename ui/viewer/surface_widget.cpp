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

#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QRegularExpression>
#include <QTimer>
#include <QVBoxLayout>

#include "ui/model/job_runner.hpp"
#include "ui/presentation/coarse_surface.hpp"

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
  struct Part {
    vtkNew<vtkActor> actor;
    vtkNew<vtkPolyDataMapper> full;
    vtkNew<vtkPolyDataMapper> coarse;
  };

  explicit ScanActors(const ScanGeometry& scan) {
    const DisplaySurface& surface = scan.surface;
    fill(*positions, surface.mesh.vertices_mm, surface.mesh.vertices_mm, 0);
    fill(*normals, surface.normals, surface.normals, 0);
    vtkNew<vtkPoints> points;
    points->SetData(positions);
    vertices->SetPoints(points);
    vertices->GetPointData()->SetNormals(normals);
    vertices->GetPointData()->AddArray(colour_array("map", scan.map_colours));
    if (!scan.scan_colours.empty()) vertices->GetPointData()->AddArray(colour_array("scan", scan.scan_colours));

    for (const auto& [label, faces] : faces_by_label(surface)) {
      const Part& part = parts[label];
      feed(*part.full, faces);
      part.actor->SetMapper(part.full);
      part.actor->GetProperty()->SetAmbient(lighting::ambient);
      part.actor->GetProperty()->SetDiffuse(lighting::diffuse);
      part.actor->GetProperty()->SetSpecular(lighting::specular(label));
      part.actor->GetProperty()->SetSpecularPower(lighting::shininess);
    }
  }

  void set_coarse_faces(FacesByLabel faces) {
    for (const auto& [label, part] : parts) feed(*part.coarse, faces[label]);
  }

  void feed(vtkPolyDataMapper& mapper, const std::vector<Face>& faces) const {
    vtkNew<vtkCellArray> cells;
    for (const auto& [a, b, c] : faces) cells->InsertNextCell({a, b, c});
    vtkNew<vtkPolyData> data;
    data->ShallowCopy(vertices);
    data->SetPolys(cells);
    mapper.SetInputData(data);
    mapper.SetColorModeToDirectScalars();
    mapper.SetScalarModeToUsePointFieldData();
  }

  vtkNew<vtkFloatArray> positions;
  vtkNew<vtkFloatArray> normals;
  vtkNew<vtkPolyData> vertices;
  std::map<Label, Part> parts;
};

bool draws_in_software(QOpenGLWidget& canvas) {
  canvas.makeCurrent();
  const QString name(reinterpret_cast<const char*>(canvas.context()->functions()->glGetString(GL_RENDERER)));
  return name.contains(QRegularExpression("llvmpipe|softpipe|SwiftShader|Software|Basic Render"));
}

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
  void draw_coarse(bool wanted) {
    if (std::exchange(coarse, wanted) == wanted) return;
    for (vtkRenderer* renderer : renderers) renderer->SetUseFXAA(!coarse);
    for (const auto& [stage, scan] : scans) {
      for (const auto& [label, part] : scan.parts) part.actor->SetMapper(coarse ? part.coarse.Get() : part.full.Get());
    }
    render_timer.start();
  }

  vtkNew<vtkGenericOpenGLRenderWindow> window;
  std::array<vtkNew<vtkRenderer>, 2> renderers;
  QTimer render_timer;  ///< Gathers the changes of one turn of the event loop into one frame.
  std::shared_ptr<const CaseGeometry> geometry;
  std::map<Stage, ScanActors> scans;
  std::vector<Vec3> end_normals;
  double animation_time = 0;
  std::optional<bool> in_software;  ///< Known from the first frame.
  bool has_coarse_faces = false;
  bool coarse = false;
  QTimer rest_timer;
  JobRunner decimation;
};

SurfaceWidget::SurfaceWidget() : pipeline_(std::make_unique<Pipeline>()) {
  setObjectName("surfaces");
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
    if (!canvas->isValid()) return;
    if (!pipeline_->in_software) pipeline_->in_software = draws_in_software(*canvas);
    pipeline_->window->Render();
    if (pipeline_->coarse) pipeline_->rest_timer.start();  // From the frame's end, however long it took.
  });
  pipeline_->rest_timer.setSingleShot(true);
  pipeline_->rest_timer.setInterval(300);
  connect(&pipeline_->rest_timer, &QTimer::timeout, this, [this] { pipeline_->draw_coarse(false); });
}

SurfaceWidget::~SurfaceWidget() = default;

void SurfaceWidget::set_geometry(const std::shared_ptr<const CaseGeometry>& geometry) {
  for (vtkRenderer* renderer : pipeline_->renderers) renderer->RemoveAllViewProps();
  pipeline_->decimation.cancel();
  pipeline_->draw_coarse(false);
  pipeline_->has_coarse_faces = false;
  pipeline_->scans.clear();
  pipeline_->geometry = geometry;
  pipeline_->animation_time = 0;
  if (!geometry) return;
  pipeline_->end_normals = vertex_normals(geometry->animation_end);
  for (const Stage stage : {Stage::pre, Stage::post}) pipeline_->scans.try_emplace(stage, geometry->of(stage));
  pipeline_->decimation.start({}, [this, geometry](const Progress& /*progress*/) -> JobRunner::Completion {
    constexpr std::size_t faces_per_scan = 10'000;
    return [this, pre = coarse_faces_by_label(geometry->pre.surface, faces_per_scan),
            post = coarse_faces_by_label(geometry->post.surface, faces_per_scan)] {
      pipeline_->scans.at(Stage::pre).set_coarse_faces(pre);
      pipeline_->scans.at(Stage::post).set_coarse_faces(post);
      pipeline_->has_coarse_faces = true;
    };
  });
}

void SurfaceWidget::camera_is_moving() {
  if (!pipeline_->has_coarse_faces || !pipeline_->in_software.value_or(false)) return;
  pipeline_->draw_coarse(true);
  pipeline_->rest_timer.start();
}

std::size_t SurfaceWidget::drawn_face_count() const {
  std::size_t count = 0;
  for (const auto& [stage, scan] : pipeline_->scans) {
    for (const auto& [label, part] : scan.parts) {
      if (part.actor->GetVisibility()) count += part.actor->GetMapper()->GetInput()->GetNumberOfCells();
    }
  }
  return count;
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
    for (const auto& [label, part] : scan.parts) {
      vtkActor* actor = part.actor;
      pipeline_->renderers.at(1 - pane)->RemoveActor(actor);
      pipeline_->renderers.at(pane)->AddActor(actor);
      const QColor colour = scene.colour(stage, label, comparison);
      const double opacity = scene.opacity(stage, label, comparison);
      actor->SetVisibility(opacity > 0);
      const bool in_own_colour = scene.scan_colour && !pipeline_->geometry->of(stage).scan_colours.empty() &&
                                 !(scene.selected && scene.selected == tooth_of(label));
      for (vtkMapper* mapper : {part.full.Get(), part.coarse.Get()}) {
        mapper->SetScalarVisibility(scene.is_mapped() || in_own_colour);
        mapper->SelectColorArray(scene.is_mapped() ? "map" : "scan");
      }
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
