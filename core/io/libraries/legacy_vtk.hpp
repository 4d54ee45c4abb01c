#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <string_view>

namespace palatrace {

/// Reads a .vtk file, on which VTK's own reader can crash or hang when it is cut short or has a wrong count.
/// Throws ReadError with the cause alone.
vtkSmartPointer<vtkPolyData> legacy_poly_data(std::string_view bytes);

}  // namespace palatrace
