#pragma once

#include <vtkActor.h>
#include <vtkFloatArray.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkUnsignedCharArray.h>

#include "ui/presentation/coarse_surface.hpp"
#include "ui/viewer/shot.hpp"

namespace palatrace {

/// One scan for VTK: an actor for each label, all sharing the scan's vertices.
class ScanActors {
 public:
  ScanActors(const ScanGeometry& scan, Stage stage);

  void set_coarse_faces(const FacesByLabel& faces);
  /// Puts each vertex `share` of the way from its place in `start` to that in `end`.
  void move(const DisplaySurface& start, const Mesh& end, const std::vector<Vec3>& end_normals, double share);
  /// Gives the actors their look in the shot, and moves them to `renderer`. Returns how many faces will be drawn.
  std::size_t show(const Shot& shot, bool coarse, vtkRenderer& renderer);

 private:
  struct Part {
    vtkNew<vtkActor> actor;
    vtkNew<vtkPolyDataMapper> full;
    vtkNew<vtkPolyDataMapper> coarse;
  };

  void feed(vtkPolyDataMapper& mapper, const std::vector<Face>& faces) const;

  Stage stage_;
  vtkRenderer* renderer_ = nullptr;
  vtkNew<vtkFloatArray> positions_;
  vtkNew<vtkFloatArray> normals_;
  vtkNew<vtkUnsignedCharArray> own_colours_;
  vtkNew<vtkUnsignedCharArray> map_;  ///< Empty until it is first shown.
  vtkNew<vtkPolyData> vertices_;
  std::map<Label, Part> parts_;
};

}  // namespace palatrace
