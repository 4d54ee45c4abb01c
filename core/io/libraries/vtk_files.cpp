#include "core/io/vtk_files.hpp"

#include <vtkCallbackCommand.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkLogger.h>
#include <vtkNew.h>
#include <vtkOutputWindow.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <vtkUnsignedCharArray.h>
#include <vtkXMLPolyDataReader.h>
#include <vtkXMLPolyDataWriter.h>

#include "core/base/error.hpp"
#include "core/io/foreign_labels.hpp"
#include "core/io/libraries/legacy_vtk.hpp"
#include "core/io/text.hpp"
#include "core/io/vtp_counts.hpp"

namespace palatrace {
namespace {

/// Whether VTK complained during this object's life. Its readers report a cut-off file only so, and go on.
class Complaints {
 public:
  Complaints() {
    static const bool listening = [] {
      vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
      vtkNew<vtkCallbackCommand> listener;
      listener->SetCallback([](vtkObject*, unsigned long, void*, void*) { ++count(); });
      vtkOutputWindow::GetInstance()->AddObserver(vtkCommand::ErrorEvent, listener);
      vtkOutputWindow::GetInstance()->AddObserver(vtkCommand::WarningEvent, listener);
      return true;
    }();
    count_before_ = listening ? count() : 0;
  }
  [[nodiscard]] bool any() const { return count() != count_before_; }

 private:
  static int& count() {
    thread_local int complaints = 0;
    return complaints;
  }

  int count_before_;
};

template <typename Predicate>
vtkDataArray* find_array(vtkDataSetAttributes& arrays, vtkIdType size, Predicate matches) {
  for (int i = 0; i < arrays.GetNumberOfArrays(); ++i) {
    vtkDataArray* array = arrays.GetArray(i);
    if (array == nullptr || array->GetName() == nullptr || array->GetNumberOfTuples() != size) continue;
    if (matches(lower_case(array->GetName()), *array)) return array;
  }
  return nullptr;
}

Labels read_labels(vtkDataSetAttributes& arrays, vtkIdType size, std::string_view name) {
  vtkDataArray* array =
      find_array(arrays, size, [&](const std::string& found, vtkDataArray&) { return found == name; });
  Labels labels(array == nullptr ? 0 : size);
  for (vtkIdType i = 0; i < std::ssize(labels); ++i) labels[i] = label_from_number(array->GetComponent(i, 0));
  return labels;
}

std::vector<Rgb> read_colours(vtkDataSetAttributes& arrays, vtkIdType size) {
  vtkDataArray* array = find_array(arrays, size, [](const std::string&, vtkDataArray& found) {
    return found.GetDataType() == VTK_UNSIGNED_CHAR && found.GetNumberOfComponents() >= 3;
  });
  std::vector<Rgb> colours;
  for (vtkIdType i = 0; array != nullptr && i < size; ++i) {
    colours.push_back(rgb_from_fractions(array->GetComponent(i, 0) / 255, array->GetComponent(i, 1) / 255,
                                         array->GetComponent(i, 2) / 255));
  }
  return colours;
}

MeshFile from_poly_data(vtkPolyData& data) {
  check_size(data.GetNumberOfPoints(), data.GetNumberOfCells());
  MeshFile file;
  file.mesh.vertices_mm.resize(data.GetNumberOfPoints());
  for (vtkIdType i = 0; i < data.GetNumberOfPoints(); ++i) data.GetPoint(i, file.mesh.vertices_mm[i].data());
  Labels cell_labels;
  LabelScheme scheme = LabelScheme::ours;
  for (const auto& [name, its_scheme] : label_arrays) {
    file.vertex_labels = read_labels(*data.GetPointData(), data.GetNumberOfPoints(), name);
    cell_labels = read_labels(*data.GetCellData(), data.GetNumberOfCells(), name);
    if (file.vertex_labels.empty() && cell_labels.empty()) continue;
    scheme = its_scheme;
    break;
  }
  file.appearance.vertex_colours = read_colours(*data.GetPointData(), data.GetNumberOfPoints());

  const std::vector<Rgb> cell_colours = read_colours(*data.GetCellData(), data.GetNumberOfCells());

  vtkIdType cell = data.GetNumberOfVerts() + data.GetNumberOfLines();
  vtkNew<vtkIdList> corners;
  const auto vertex = [&](vtkIdType corner) {
    const vtkIdType number = corners->GetId(corner);
    return number >= 0 && number < data.GetNumberOfPoints() ? static_cast<Index>(number) : no_index;
  };
  for (vtkCellArray* cells : {data.GetPolys(), data.GetStrips()}) {
    if (cells->GetNumberOfCells() > 0 && !cells->IsValid())
      throw ReadError("it is damaged: its list of faces is inconsistent");
    for (vtkIdType i = 0; i < cells->GetNumberOfCells(); ++i, ++cell) {
      cells->GetCellAtId(i, corners);
      for (vtkIdType last = 2; last < corners->GetNumberOfIds(); ++last) {
        const bool is_strip = cells == data.GetStrips();
        Face face{vertex(is_strip ? last - 2 : 0), vertex(last - 1), vertex(last)};
        if (is_strip && last % 2 == 1) std::swap(face[0], face[1]);
        file.mesh.faces.push_back(face);
        if (!cell_labels.empty()) file.face_labels.push_back(cell_labels[cell]);
        if (!cell_colours.empty()) file.appearance.face_colours.push_back(cell_colours[cell]);
      }
    }
  }
  check_surface(file.mesh);
  translate_labels(file, scheme);
  if (data.GetFieldData()->HasArray("Synthetic")) file.comments.emplace_back(synthetic_comment);
  return file;
}

void add_array(vtkFieldData& arrays, const char* name, std::span<const Label> labels) {
  vtkNew<vtkUnsignedCharArray> array;
  array->SetName(name);
  for (const Label label : labels) array->InsertNextValue(std::to_underlying(label));
  arrays.AddArray(array);
}

}  // namespace

MeshFile parse_vtp(std::string_view bytes) {
  check_vtp_counts(bytes);
  const Complaints complaints;
  vtkNew<vtkXMLPolyDataReader> reader;
  reader->ReadFromInputStringOn();
  reader->SetInputString(std::string(bytes));
  try {
    reader->Update();
  } catch (const std::bad_alloc&) {
    throw ReadError("it is damaged: it asks for more memory than there is");
  }
  if (complaints.any() || reader->GetOutput() == nullptr)
    throw ReadError("it is cut short or damaged, or is not VTK polygon data");
  return from_poly_data(*reader->GetOutput());
}

MeshFile parse_legacy_vtk(std::string_view bytes) { return from_poly_data(*legacy_poly_data(bytes)); }

std::string vtp_bytes(const MeshFile& file) {
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  for (const Vec3& vertex : file.mesh.vertices_mm) points->InsertNextPoint(vertex.data());
  vtkNew<vtkCellArray> faces;
  for (const auto& [a, b, c] : file.mesh.faces) faces->InsertNextCell({a, b, c});
  vtkNew<vtkPolyData> data;
  data->SetPoints(points);
  data->SetPolys(faces);
  if (!file.face_labels.empty()) add_array(*data->GetCellData(), "FDI", file.face_labels);
  if (!file.vertex_labels.empty()) add_array(*data->GetPointData(), "FDI", file.vertex_labels);
  if (std::ranges::contains(file.comments, synthetic_comment))
    add_array(*data->GetFieldData(), "Synthetic", std::array{Label{1}});

  vtkNew<vtkXMLPolyDataWriter> writer;
  writer->SetInputData(data);
  writer->WriteToOutputStringOn();
  writer->Write();
  return writer->GetOutputString();
}

}  // namespace palatrace
