#include "core/io/libraries/legacy_vtk.hpp"

#include <vtkCellData.h>

#include <vtkPointData.h>

#include "core/io/mesh_file.hpp"
#include "core/io/number_stream.hpp"

namespace palatrace {
namespace {

NumberType number_type(const std::string& name) {
  using enum NumberType;
  static const std::map<std::string, NumberType> types{{"char", int8},
                                                       {"signed_char", int8},
                                                       {"unsigned_char", uint8},
                                                       {"short", int16},
                                                       {"unsigned_short", uint16},
                                                       {"int", int32},
                                                       {"vtkidtype", int32},
                                                       {"vtktypeint32", int32},
                                                       {"unsigned_int", uint32},
                                                       {"long", int64},
                                                       {"vtktypeint64", int64},
                                                       {"unsigned_long", uint64},
                                                       {"vtktypeuint64", uint64},
                                                       {"float", float32},
                                                       {"double", float64}};
  if (!types.contains(name)) throw ReadError("it is cut short or damaged: it names an unknown type of number");
  return types.at(name);
}

std::string take_name(std::string_view& words) { return lower_case(std::string(take_word(words))); }

/// Each section is a line of words, and then its numbers.
class LegacyReader {
 public:
  LegacyReader(std::string_view body, bool is_text)
      : numbers_(body, is_text ? Encoding::ascii : Encoding::big_endian), is_text_(is_text) {
    while (!numbers_.at_end()) read_section(next_heading());
  }

  vtkSmartPointer<vtkPolyData> data = vtkSmartPointer<vtkPolyData>::New();

 private:
  void read_section(std::string_view words) {
    const std::string keyword = take_name(words);
    if (keyword == "dataset") {
      if (take_name(words) != "polydata") throw ReadError("it is not VTK polygon data");
    } else if (keyword == "points") {
      const std::size_t count = take_count(words);
      check_size(count, 0);
      data->SetPoints(vtkSmartPointer<vtkPoints>::New());
      data->GetPoints()->SetData(read_array(take_name(words), count, 3));
    } else if (keyword == "vertices") {
      data->SetVerts(read_cells(words));
    } else if (keyword == "lines") {
      data->SetLines(read_cells(words));
    } else if (keyword == "polygons") {
      data->SetPolys(read_cells(words));
    } else if (keyword == "triangle_strips") {
      data->SetStrips(read_cells(words));
    } else if (keyword == "point_data" || keyword == "cell_data") {
      arrays_ = keyword == "point_data" ? static_cast<vtkFieldData*>(data->GetPointData()) : data->GetCellData();
      item_count_ = take_count(words);
    } else if (keyword == "field") {
      take_word(words);
      for (std::size_t left = take_count(words); left > 0; --left) read_field(next_heading());
    } else if (!keyword.empty()) {
      read_attribute(keyword, words);
    }
  }

  void read_attribute(const std::string& keyword, std::string_view words) {
    static const std::map<std::string, std::size_t> widths{{"vectors", 3},   {"normals", 3},    {"tensors", 9},
                                                           {"tensors6", 6},  {"global_ids", 1}, {"pedigree_ids", 1},
                                                           {"edge_flags", 1}};
    const std::string name(take_word(words));
    if (keyword == "scalars") {
      const std::string type = take_name(words);
      const std::size_t width = trimmed(words).empty() ? 1 : take_width(words);
      if (lower_case(std::string(trimmed(numbers_.rest()).substr(0, 12))) == "lookup_table") next_heading();
      keep(name, read_array(type, item_count_, width));
    } else if (keyword == "color_scalars") {
      keep(name, read_array("unsigned_char", item_count_, take_width(words), is_text_ ? 255 : 1));
    } else if (keyword == "lookup_table") {
      read_array("unsigned_char", take_count(words), 4);
    } else if (keyword == "texture_coordinates" || widths.contains(keyword)) {
      const std::size_t width = widths.contains(keyword) ? widths.at(keyword) : take_width(words);
      read_array(take_name(words), item_count_, width);
    } else {
      throw ReadError("it is damaged: it holds more than its counts say, or an unknown section");
    }
  }

  void read_field(std::string_view words) {
    const std::string name(take_word(words));
    if (name == "NULL_ARRAY") return;
    const std::size_t width = take_width(words);
    const std::size_t count = take_count(words);
    keep(name, read_array(take_name(words), count, width));
  }

  void keep(const std::string& name, vtkDataArray* array) {
    array->SetName(name.c_str());
    arrays_->AddArray(array);
  }

  /// Empty for bits and strings, which hold nothing of use here.
  vtkSmartPointer<vtkDataArray> read_array(const std::string& type_name, std::size_t count, std::size_t width,
                                           double byte_scale = 1) {
    last_width_ = width;
    const bool holds_bytes = type_name == "unsigned_char";
    const auto array = vtkSmartPointer<vtkDataArray>::Take(
        vtkDataArray::CreateDataArray(holds_bytes ? VTK_UNSIGNED_CHAR : VTK_DOUBLE));
    array->SetNumberOfComponents(static_cast<int>(width));
    if (type_name == "bit") {
      for (std::size_t left = is_text_ ? count * width : (count * width + 7) / 8; left > 0; --left)
        numbers_.next(NumberType::uint8);
    } else if (type_name.ends_with("string")) {
      for (std::size_t left = at_most(count * width, numbers_.rest().size()); left > 0; --left) skip_string();
    } else {
      const NumberType type = number_type(type_name);
      at_most(count * width, numbers_.rest().size());
      array->SetNumberOfTuples(static_cast<vtkIdType>(count));
      for (std::size_t i = 0; i < count * width; ++i) {
        const double value = numbers_.next(type);
        array->SetComponent(static_cast<vtkIdType>(i / width), static_cast<int>(i % width),
                            holds_bytes ? std::round(std::fmin(std::fmax(byte_scale * value, 0), 255)) : value);
      }
    }
    return array;
  }

  /// In binary, a length comes first, whose two highest bits say whether it takes 8, 4, 2 or 1 bytes.
  void skip_string() {
    std::string_view& rest = numbers_.rest();
    if (is_text_ || rest.empty()) {
      next_line();
      return;
    }
    const std::size_t size = at_most(8 >> (static_cast<std::uint8_t>(rest.front()) >> 6), rest.size());
    const std::size_t length =
        unsigned_from_bytes(rest.substr(0, size), std::endian::big) & ((std::uint64_t{1} << (8 * size - 2)) - 1);
    rest.remove_prefix(at_most(size + length, rest.size()));
  }

  /// Before version 5, each cell is its number of corners and then the corners. Since then, there are two arrays.
  vtkSmartPointer<vtkCellArray> read_cells(std::string_view words) {
    const std::size_t count = take_count(words);
    std::size_t numbers_left = take_count(words);
    check_size(0, std::max<std::size_t>(count, 1) - 1);
    const auto take_index = [&](NumberType type, std::size_t limit) {
      const double number = numbers_.next(type);
      if (!is_whole_below(number, limit)) throw ReadError("it is damaged: its list of faces is inconsistent");
      return static_cast<vtkIdType>(number);
    };
    const auto array_type = [&] {
      std::string_view heading = next_heading();
      take_word(heading);
      return number_type(take_name(heading));
    };
    NumberType type = NumberType::int32;
    std::vector<vtkIdType> offsets;
    const bool has_offsets = trimmed(numbers_.rest()).starts_with("OFFSETS");
    if (has_offsets) {
      type = array_type();
      while (offsets.size() < count) offsets.push_back(take_index(type, numbers_left + 1));
      type = array_type();
    }
    auto cells = vtkSmartPointer<vtkCellArray>::New();
    std::vector<vtkIdType> corners;
    for (std::size_t cell = has_offsets ? 1 : 0; cell < count; ++cell) {
      const vtkIdType size = has_offsets ? offsets[cell] - offsets[cell - 1] : take_index(type, numbers_left);
      corners.resize(at_most(size, std::min(numbers_left, numbers_.rest().size())));
      numbers_left -= corners.size() + (has_offsets ? 0 : 1);
      for (vtkIdType& corner : corners) corner = take_index(type, no_index);
      cells->InsertNextCell(size, corners.data());
    }
    at_most(numbers_left, 0);
    return cells;
  }

  std::string_view next_line() {
    std::string_view& rest = numbers_.rest();
    const std::string_view line = rest.substr(0, at_most(rest.find('\n'), rest.size()));
    rest.remove_prefix(line.size() + 1);
    return trimmed(line);
  }

  /// Passes over an array's metadata, in which a component with no name is a blank line, as is the end.
  std::string_view next_heading() {
    while (!numbers_.at_end()) {
      std::string_view line = next_line();
      if (line == "METADATA") {
        while (!(line = next_line()).empty()) {
          for (std::size_t left = line == "COMPONENT_NAMES" ? last_width_ : 0; left > 0; --left) next_line();
        }
      }
      if (!line.empty()) return line;
    }
    return {};
  }

  std::size_t take_count(std::string_view& words) {
    return checked_count(take_word(words), 8 * numbers_.rest().size());
  }
  std::size_t take_width(std::string_view& words) {
    return std::max<std::size_t>(checked_count(take_word(words), 1024), 1);
  }

  NumberStream numbers_;
  bool is_text_;
  vtkFieldData* arrays_ = data->GetFieldData();
  std::size_t item_count_ = 0;
  std::size_t last_width_ = 0;
};

}  // namespace

vtkSmartPointer<vtkPolyData> legacy_poly_data(std::string_view bytes) {
  if (!lower_case(std::string(bytes.substr(0, 30))).contains("# vtk datafile")) throw ReadError("it is not a VTK file");
  for (int line = 0; line < 2; ++line) bytes.remove_prefix(bytes.find('\n') + 1);  // The version, and a free title.
  const std::string encoding = take_name(bytes);
  if (encoding != "ascii" && encoding != "binary") throw ReadError("it is cut short or damaged: it names no encoding");
  return LegacyReader(bytes, encoding == "ascii").data;
}

}  // namespace palatrace
