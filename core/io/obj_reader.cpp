#include "core/io/obj_reader.hpp"

#include "core/base/error.hpp"
#include "core/io/obj_ending.hpp"
#include "core/io/text.hpp"
#include "core/io/textures.hpp"

namespace palatrace {
namespace {

/// Calls `visit` with each line's first word and the rest. A backslash at a line's end continues it.
void for_each_statement(std::string_view text, const auto& visit) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const char line_end = text.contains('\n') ? '\n' : '\r';
  std::string joined;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(line_end), text.size());
    std::string_view line = trimmed(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (line.ends_with('\\') && !line.starts_with('#') && !text.empty()) {
      joined.append(line).back() = ' ';
      continue;
    }
    if (!joined.empty()) line = joined.append(line);
    const std::string_view keyword = take_word(line);
    visit(keyword, trimmed(line));
    joined.clear();
  }
}

std::string_view without_comment(std::string_view words) { return words.substr(0, words.find('#')); }

/// Up to six numbers, and how many there were.
std::pair<std::array<double, 6>, std::size_t> numbers_in(std::string_view words) {
  std::array<double, 6> numbers{};
  std::size_t count = 0;
  for (words = trimmed(without_comment(words)); !words.empty() && count < numbers.size(); ++count) {
    const auto number = parse_decimal(take_word(words));
    if (!number) throw ReadError("it is cut short or damaged: there is text where a number should be");
    numbers[count] = *number;
  }
  return {numbers, count};
}

/// OBJ counts from 1, or back from the last item so far. Nothing for a number that can mean no item.
std::optional<Index> item_number(std::string_view word, std::size_t count_so_far) {
  const std::int64_t number = parse_number<std::int32_t>(word).value_or(0);
  const std::int64_t index = number < 0 ? static_cast<std::int64_t>(count_so_far) + number : number - 1;
  return index >= 0 ? std::optional(static_cast<Index>(index)) : std::nullopt;
}

/// What follows the options of `map_Kd`, such as `-s 1 1 1` and `-clamp on`. It may hold spaces.
std::string_view image_name(std::string_view words) {
  if (!words.starts_with('-')) return words;
  for (std::string_view rest = words;; words = trimmed(rest)) {
    const std::string_view word = take_word(rest);
    if (rest.empty() || !(word.starts_with('-') || word == "on" || word == "off" || parse_decimal(word))) return words;
  }
}

class ObjReader {
 public:
  ObjReader(std::string_view bytes, Companions& companions) : companions_(companions) {
    for_each_statement(bytes, [&](std::string_view keyword, std::string_view words) {
      if (keyword == "v") {
        add_vertex(words);
      } else if (keyword == "vt") {
        const auto numbers = numbers_in(words).first;
        texture_points_.push_back({static_cast<float>(numbers[0]), static_cast<float>(numbers[1])});
      } else if (keyword == "f") {
        add_polygon(trimmed(without_comment(words)));
      } else if (keyword == "mtllib") {
        read_materials(words);
      } else if (keyword == "usemtl") {
        const auto image = material_images_.find(std::string(words));
        texture_ =
            image == material_images_.end() ? no_texture : texture_number(file_.appearance.textures, image->second);
      } else if (keyword == "#") {
        file_.comments.emplace_back(words);
      }
    });
  }

  MeshFile finish() && {
    Appearance& appearance = file_.appearance;
    if (colours_.size() == file_.mesh.vertices_mm.size()) {
      const bool are_bytes = std::ranges::any_of(colours_, [](const Vec3& colour) { return colour.maxCoeff() > 1.5; });
      for (Vec3& colour : colours_) {
        if (are_bytes) colour /= 255;
        appearance.vertex_colours.push_back(rgb_from_fractions(colour.x(), colour.y(), colour.z()));
      }
    }
    // Some programs name one material and never say that the faces use it.
    if (appearance.textures.empty() && material_images_.size() == 1) {
      texture_number(appearance.textures, material_images_.begin()->second);
      appearance.face_textures.clear();
    }
    if (appearance.textures.empty() || texture_points_.empty()) {
      appearance.face_textures.clear();
      return std::move(file_);
    }
    const auto point = [&](Index number) {
      return number < texture_points_.size() ? texture_points_[number] : TexturePoint{};
    };
    appearance.texture_points.reserve(texture_corners_.size());
    for (const auto& [a, b, c] : texture_corners_) appearance.texture_points.push_back({point(a), point(b), point(c)});
    return std::move(file_);
  }

 private:
  void add_vertex(std::string_view words) {
    const auto [numbers, count] = numbers_in(words);
    if (count < 3) throw ReadError("it is cut short or damaged: a vertex has no x, y and z");
    file_.mesh.vertices_mm.emplace_back(numbers.data());
    if (count == 6) colours_.emplace_back(&numbers[3]);
  }

  /// Each corner is `vertex/texture point/normal`, with the last two optional.
  void add_polygon(std::string_view words) {
    Face corners{};
    Face points{};
    std::size_t count = 0;
    for (; !words.empty(); ++count) {
      std::string_view word = take_word(words);
      const auto vertex = item_number(word.substr(0, word.find('/')), file_.mesh.vertices_mm.size());
      if (!vertex) throw ReadError("it is damaged: a face uses a vertex that does not exist");
      word = word.contains('/') ? word.substr(word.find('/') + 1) : "";
      const std::size_t place = std::min<std::size_t>(count, 2);
      corners[place] = *vertex;
      points[place] = item_number(word.substr(0, word.find('/')), texture_points_.size()).value_or(no_index);
      if (place < 2) continue;
      check_size(0, file_.mesh.faces.size() + 1);
      file_.mesh.faces.push_back(corners);
      texture_corners_.push_back(points);
      file_.appearance.face_textures.push_back(points[0] == no_index ? no_texture : texture_);
      corners[1] = corners[2];
      points[1] = points[2];
    }
    if (count < 3) throw ReadError("it is cut short or damaged: a face has fewer than three corners");
  }

  void read_materials(std::string_view name) {
    const std::string* text = companions_.find(name, max_texture_bytes);
    if (text == nullptr) {
      constexpr std::string_view notice = "Its material file is not beside it, so it is shown without a texture.";
      if (!std::ranges::contains(file_.notices, notice)) file_.notices.emplace_back(notice);
      return;
    }
    std::string material;
    for_each_statement(*text, [&](std::string_view keyword, std::string_view words) {
      if (keyword == "newmtl") material = words;
      if (lower_case(std::string(keyword)) == "map_kd") material_images_[material] = image_name(words);
    });
  }

  Companions& companions_;
  MeshFile file_;
  std::vector<Vec3> colours_;
  std::vector<TexturePoint> texture_points_;
  std::vector<Face> texture_corners_;
  std::map<std::string, std::string> material_images_;
  TextureNumber texture_ = no_texture;
};

}  // namespace

MeshFile parse_obj(std::string_view bytes, Companions& companions) {
  std::size_t vertex_count = 0;
  std::size_t polygon_count = 0;
  for_each_statement(bytes, [&](std::string_view keyword, std::string_view) {
    check_size(vertex_count += keyword == "v" ? 1 : 0, polygon_count += keyword == "f" ? 1 : 0);
  });
  MeshFile file = ObjReader(bytes, companions).finish();
  check_surface(file.mesh);
  check_obj_is_whole(file, bytes.ends_with('\n') || bytes.ends_with('\r'));
  return file;
}

}  // namespace palatrace
