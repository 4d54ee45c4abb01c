#include "core/io/ply_reader.hpp"

#include "core/base/error.hpp"
#include "core/io/ply_header.hpp"
#include "core/io/text.hpp"
#include "core/io/textures.hpp"

namespace palatrace {
namespace {

void read_list(NumberStream& numbers, const PlyProperty& property, std::vector<double>& values) {
  constexpr std::size_t longest_list = 1 << 20;
  const double count = numbers.next(property.count_type);
  if (!is_whole_below(count, longest_list)) throw ReadError("it is damaged: a list has an impossible length");
  values.resize(static_cast<std::size_t>(count));
  for (double& value : values) value = numbers.next(property.type);
}

/// One row of an element at a time, with its properties found by name.
class Row {
 public:
  explicit Row(const PlyElement& element)
      : properties_(element.properties), scalars_(properties_.size()), lists_(properties_.size()) {}

  void read(NumberStream& numbers) {
    for (std::size_t column = 0; column < properties_.size(); ++column) {
      if (properties_[column].count_type == NumberType::none) {
        scalars_[column] = numbers.next(properties_[column].type);
      } else {
        read_list(numbers, properties_[column], lists_[column]);
      }
    }
  }

  /// These point at the current row's value, or are null when the element has no such property.
  [[nodiscard]] const double* scalar(std::initializer_list<std::string_view> names) const {
    const auto column = find(names, false);
    return column ? &scalars_[*column] : nullptr;
  }
  [[nodiscard]] const std::vector<double>* list(std::initializer_list<std::string_view> names) const {
    const auto column = find(names, true);
    return column ? &lists_[*column] : nullptr;
  }
  [[nodiscard]] NumberType type_of(const double* scalar) const { return properties_[scalar - scalars_.data()].type; }

 private:
  [[nodiscard]] std::optional<std::size_t> find(std::initializer_list<std::string_view> names, bool is_list) const {
    for (std::size_t column = 0; column < properties_.size(); ++column) {
      const PlyProperty& property = properties_[column];
      if (std::ranges::contains(names, property.name) && (property.count_type != NumberType::none) == is_list)
        return column;
    }
    return std::nullopt;
  }

  std::span<const PlyProperty> properties_;
  std::vector<double> scalars_;
  std::vector<std::vector<double>> lists_;
};

/// The colour and the label, which vertices and faces carry alike.
class Attributes {
 public:
  explicit Attributes(const Row& row)
      : channels_{row.scalar({"red", "r", "diffuse_red"}), row.scalar({"green", "g", "diffuse_green"}),
                  row.scalar({"blue", "b", "diffuse_blue"})},
        label_(row.scalar({"label"})) {
    if (std::ranges::contains(channels_, nullptr)) return;
    const NumberType type = row.type_of(channels_[0]);
    full_brightness_ = type >= NumberType::float32 ? 1 : type == NumberType::uint16 ? 65535 : 255;
  }

  void append_to(std::vector<Rgb>& colours, Labels& labels) const {
    if (full_brightness_ > 0) colours.push_back(rgb_from_fractions(fraction(0), fraction(1), fraction(2)));
    if (label_ != nullptr) labels.push_back(label_from_number(*label_));
  }

 private:
  [[nodiscard]] double fraction(std::size_t channel) const { return *channels_[channel] / full_brightness_; }

  std::array<const double*, 3> channels_;
  const double* label_;
  double full_brightness_ = 0;
};

class BodyReader {
 public:
  explicit BodyReader(const PlyHeader& header) : numbers_(header.body, header.encoding) {
    const auto vertices = std::ranges::find(header.elements, "vertex", &PlyElement::name);
    vertex_count_ = vertices == header.elements.end() ? 0 : vertices->count;
    for (const PlyElement& element : header.elements) {
      if (element.name == "vertex") {
        read_vertices(element);
      } else if (element.name == "face" && element.count > 0) {
        read_faces(element);
      } else if (!element.properties.empty()) {
        Row row(element);
        for (std::size_t i = 0; i < element.count; ++i) row.read(numbers_);
      }
    }
    if (!numbers_.at_end()) throw ReadError("it is damaged: it holds more than its header says");
  }

  MeshFile finish() && {
    auto& points = file_.appearance.texture_points;
    if (points.empty() && !vertex_texture_points_.empty()) {
      for (const auto& [a, b, c] : file_.mesh.faces)
        points.push_back({vertex_texture_points_[a], vertex_texture_points_[b], vertex_texture_points_[c]});
    }
    return std::move(file_);
  }

 private:
  void read_vertices(const PlyElement& element) {
    Row row(element);
    const Attributes attributes(row);
    const std::array position{row.scalar({"x"}), row.scalar({"y"}), row.scalar({"z"})};
    if (std::ranges::contains(position, nullptr)) throw ReadError("its vertices have no x, y and z");
    const double* u = row.scalar({"s", "u", "texture_u", "texture_s"});
    const double* v = row.scalar({"t", "v", "texture_v", "texture_t"});
    file_.mesh.vertices_mm.reserve(element.count);
    for (std::size_t i = 0; i < element.count; ++i) {
      row.read(numbers_);
      file_.mesh.vertices_mm.emplace_back(*position[0], *position[1], *position[2]);
      attributes.append_to(file_.appearance.vertex_colours, file_.vertex_labels);
      if (u != nullptr && v != nullptr)
        vertex_texture_points_.push_back({static_cast<float>(*u), static_cast<float>(*v)});
    }
  }

  void read_faces(const PlyElement& element) {
    Row row(element);
    const Attributes attributes(row);
    const auto* corners = row.list({"vertex_indices", "vertex_index"});
    if (corners == nullptr) throw ReadError("its faces have no list of vertices");
    const auto* texture = row.list({"texcoord"});
    const double* texture_choice = row.scalar({"texnumber"});
    file_.mesh.faces.reserve(element.count);
    for (std::size_t i = 0; i < element.count; ++i) {
      row.read(numbers_);
      const auto texture_point = [&](std::size_t corner) {
        if (texture->size() != 2 * corners->size()) return TexturePoint{};
        return TexturePoint{static_cast<float>((*texture)[2 * corner]), static_cast<float>((*texture)[2 * corner + 1])};
      };
      for (std::size_t last = 2; last < corners->size(); ++last) {
        file_.mesh.faces.push_back({vertex((*corners)[0]), vertex((*corners)[last - 1]), vertex((*corners)[last])});
        attributes.append_to(file_.appearance.face_colours, file_.face_labels);
        if (texture != nullptr)
          file_.appearance.texture_points.push_back({texture_point(0), texture_point(last - 1), texture_point(last)});
        if (texture_choice != nullptr)
          file_.appearance.face_textures.push_back(
              is_whole_below(*texture_choice, no_texture) ? static_cast<TextureNumber>(*texture_choice) : no_texture);
      }
      check_size(0, file_.mesh.faces.size());
    }
  }

  [[nodiscard]] Index vertex(double number) const {
    if (!is_whole_below(number, vertex_count_))
      throw ReadError("it is damaged: a face uses a vertex that does not exist");
    return static_cast<Index>(number);
  }

  NumberStream numbers_;
  std::size_t vertex_count_;
  MeshFile file_;
  std::vector<TexturePoint> vertex_texture_points_;
};

}  // namespace

MeshFile parse_ply(std::string_view bytes) {
  PlyHeader header = parse_ply_header(bytes, bytes.size());
  for (const std::string_view name : {"vertex", "face"}) {
    if (std::ranges::count(header.elements, name, &PlyElement::name) > 1)
      throw ReadError("its PLY header repeats an element");
  }

  MeshFile file = BodyReader(header).finish();
  Appearance& appearance = file.appearance;
  std::vector<TextureNumber> numbers;  // A header may name one image twice.
  for (std::string_view comment : header.comments) {
    if (lower_case(std::string(take_word(comment))) == "texturefile")
      numbers.push_back(texture_number(appearance.textures, trimmed(comment)));
  }
  for (TextureNumber& number : appearance.face_textures)
    number = number < numbers.size() ? numbers[number] : no_texture;
  file.comments = std::move(header.comments);
  return file;
}

}  // namespace palatrace
