#include "ui/viewer/surface_renderer.hpp"

#include <vtkCamera.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkLight.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QRegularExpression>
#include <future>

#include "ui/presentation/animation.hpp"
#include "ui/presentation/wording.hpp"
#include "ui/viewer/scan_actors.hpp"

namespace palatrace {
namespace {

void aim(vtkRenderer& renderer, const Pane& pane, double whole_width) {
  constexpr double standoff_mm = 300;
  const QRectF viewport = pane.viewport;
  renderer.SetViewport(viewport.left() / whole_width, 0, viewport.right() / whole_width, 1);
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

/// Both scans of a case.
class CaseActors {
 public:
  explicit CaseActors(std::shared_ptr<const CaseGeometry> geometry)
      : geometry_(std::move(geometry)), pre_(geometry_->pre, Stage::pre), post_(geometry_->post, Stage::post) {}

  [[nodiscard]] bool shows(const Shot& shot) const { return shot.geometry == geometry_; }
  ScanActors& of(Stage stage) { return stage == Stage::pre ? pre_ : post_; }

  void animate(const Shot& shot) {
    const double time = shot.scene.mode == ViewMode::animation ? shot.scene.blend : 0;
    if (std::exchange(time_, time) == time) return;
    if (end_normals_.empty()) {
      end_ = animation_end(geometry_->pre, *shot.comparison);
      end_normals_ = vertex_normals(end_);
    }
    pre_.move(geometry_->pre.surface, end_, end_normals_, time);
  }

  /// In the background. Only the first call does anything.
  void make_coarse_faces() {
    constexpr std::size_t faces_per_scan = 10'000;
    if (has_coarse_faces_ || decimation_.valid()) return;
    decimation_ = std::async(std::launch::async, [geometry = geometry_] {
      return std::pair(coarse_faces_by_label(geometry->pre.surface, faces_per_scan),
                       coarse_faces_by_label(geometry->post.surface, faces_per_scan));
    });
  }

  bool has_coarse_faces() {
    if (!decimation_.valid()) return has_coarse_faces_;
    if (decimation_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    const auto [pre, post] = decimation_.get();
    pre_.set_coarse_faces(pre);
    post_.set_coarse_faces(post);
    return has_coarse_faces_ = true;
  }

 private:
  std::shared_ptr<const CaseGeometry> geometry_;
  ScanActors pre_;
  ScanActors post_;
  double time_ = 0;
  Mesh end_;
  std::vector<Vec3> end_normals_;
  std::future<std::pair<FacesByLabel, FacesByLabel>> decimation_;
  bool has_coarse_faces_ = false;
};

Error no_opengl_error() {
  return Error(Words::tr("The 3D view needs OpenGL 3.2, which this display lacks. Install a graphics driver, or Mesa "
                         "(libgl1-mesa-dri and libglx-mesa0).")
                   .toStdString());
}

struct SurfaceRenderer::Pipeline {
  QOpenGLContext context;  ///< First, since VTK needs it until the end.
  bool in_software = false;
  vtkNew<vtkGenericOpenGLRenderWindow> window;
  std::array<vtkNew<vtkRenderer>, 2> renderers;
  std::optional<CaseActors> actors;
};

SurfaceRenderer::SurfaceRenderer(QOffscreenSurface& surface) : pipeline_(std::make_unique<Pipeline>()) {
  auto& [context, in_software, window, renderers, actors] = *pipeline_;
  context.setFormat(surface.requestedFormat());
  if (!surface.isValid() || !context.create() || context.format().version() < surface.requestedFormat().version() ||
      !context.makeCurrent(&surface)) {
    throw no_opengl_error();
  }
  in_software = QString(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)))
                    .contains(QRegularExpression("llvmpipe|softpipe|SwiftShader|Software|Basic Render"));
  window->SetOpenGLSymbolLoader(
      [](void* owner, const char* name) { return static_cast<QOpenGLContext*>(owner)->getProcAddress(name); },
      &context);
  window->SetIsCurrent(true);
  window->SetFrameBlitModeToNoBlit();
  window->SetMultiSamples(0);  // Multisampling would switch off order-independent transparency.
  window->OpenGLInit();
  for (vtkRenderer* renderer : renderers) {
    vtkNew<vtkLight> light;
    light->SetLightTypeToCameraLight();
    light->SetPosition(lighting::toward_light().data());
    renderer->AddLight(light);
    window->AddRenderer(renderer);
  }
}

SurfaceRenderer::~SurfaceRenderer() = default;

void SurfaceRenderer::clear() {
  for (vtkRenderer* renderer : pipeline_->renderers) renderer->RemoveAllViewProps();
  pipeline_->actors.reset();
}

Rendering SurfaceRenderer::draw(const Shot& shot) {
  auto& [context, in_software, window, renderers, actors] = *pipeline_;
  if (!actors || !actors->shows(shot)) {
    clear();
    actors.emplace(shot.geometry);
  }
  actors->animate(shot);
  const bool coarse = shot.camera_moves && actors->has_coarse_faces();
  Rendering result{shot, QImage(shot.density * shot.size(), QImage::Format_RGBX8888)};
  for (const Stage stage : {Stage::pre, Stage::post})
    result.face_count += actors->of(stage).show(shot, coarse, *renderers.at(shot.scene.pane_of(stage)));
  for (std::size_t pane = 0; pane < shot.panes.size(); ++pane) {
    renderers.at(pane)->SetBackground(shot.background.redF(), shot.background.greenF(), shot.background.blueF());
    renderers.at(pane)->SetBackgroundAlpha(1);
    renderers.at(pane)->SetUseFXAA(!coarse);
    aim(*renderers.at(pane), shot.panes[pane], shot.size().width());
  }
  renderers[1]->SetDraw(shot.panes.size() > 1);

  QImage& image = result.image;
  window->SetSize(image.width(), image.height());
  window->Render();
  vtkNew<vtkUnsignedCharArray> pixels;
  pixels->SetNumberOfComponents(4);
  pixels->SetArray(image.bits(), image.sizeInBytes(), 1);
  window->GetRGBACharPixelData(0, 0, image.width() - 1, image.height() - 1, 1, pixels);
  image.flip();
  image.convertTo(QImage::Format_RGB32);
  image.setDevicePixelRatio(shot.density);
  if (in_software) actors->make_coarse_faces();
  return result;
}

}  // namespace palatrace
