#include "core/dataset/labelled_files.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <ranges>
#include <regex>
#include <set>

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return lower_case(path_text(path.extension())); }

bool holds_labels(const fs::path& mesh) {
  return std::ranges::contains(std::array{".ply", ".vtp", ".vtk"}, extension_of(mesh));
}

Labels read_vertex_labels(const fs::path& path, const Scan& scan) {
  MeshFile file = original_mesh_file(scan);
  try {
    const nlohmann::json content = nlohmann::json::parse(read_file(path));
    file.face_labels.clear();
    file.vertex_labels.clear();
    for (const double number : content.at("labels").get<std::vector<double>>()) {
      const Label label = label_from_number(number);
      if (!is_known(label))
        throw ReadError(
            std::format("{}: the label {} is not 0, 1 or an FDI number. Correct it.", path_text(path), number));
      file.vertex_labels.push_back(label);
    }
  } catch (const nlohmann::json::exception& error) {
    throw ReadError(
        std::format(R"({}: {}. It should hold "labels", one for each vertex.)", path_text(path), error.what()));
  }
  if (file.vertex_labels.size() != file.mesh.vertices_mm.size()) {
    throw ReadError(std::format("{}: it has {} labels, but {} has {} vertices. Use the mesh that was labelled.",
                                path_text(path), file.vertex_labels.size(), scan.file_name,
                                file.mesh.vertices_mm.size()));
  }
  return labels_of_faces(file);
}

/// Teeth3DS keeps a mesh's JSON beside it, or under the same name in a folder of labels.
fs::path json_for(const fs::path& mesh, const std::multimap<fs::path, fs::path>& jsons_by_stem) {
  if (holds_labels(mesh)) return {};
  fs::path beside = fs::path(mesh).replace_extension(".json");
  if (fs::exists(beside)) return beside;
  return jsons_by_stem.count(mesh.stem()) == 1 ? jsons_by_stem.find(mesh.stem())->second : fs::path();
}

}  // namespace

Scan Dataset::read(const LabelledFile& file) const {
  Scan scan = read_scan(file.mesh);
  if (!palette.empty()) {
    scan.labels = labels_from_colours(scan, palette);
    scan.appearance = {};  // A network must not read its answers.
  } else if (!file.vertex_labels.empty()) {
    scan.labels = read_vertex_labels(file.vertex_labels, scan);
  }
  if (std::ranges::none_of(scan.labels, is_tooth)) {
    throw ReadError(std::format(
        "{}: no tooth is labelled in it. Label it, move it away, or give --palette if its colours are labels.",
        path_text(file.mesh)));
  }
  return scan;
}

Dataset find_labelled_files(std::span<const fs::path> places, const fs::path& palette) {
  Dataset dataset;
  if (!palette.empty()) dataset.palette = read_palette(palette);
  std::set<fs::path> named;
  std::set<fs::path> meshes;
  std::multimap<fs::path, fs::path> jsons_by_stem;
  for (const fs::path& place : places) {
    if (!fs::exists(place)) throw ReadError(path_text(place) + ": there is no such file or folder. Check the name.");
    if (!fs::is_directory(place)) {
      named.insert(place);
      continue;
    }
    for (const auto& entry : fs::recursive_directory_iterator(place)) {
      if (path_text(entry.path().filename()).starts_with('.') || !entry.is_regular_file()) continue;
      const std::string extension = extension_of(entry.path());
      if (extension == ".json") jsons_by_stem.emplace(entry.path().stem(), entry.path());
      if (std::ranges::contains(scan_extensions(), extension)) meshes.insert(entry.path());
    }
  }
  meshes.insert(named.begin(), named.end());
  for (const fs::path& mesh : meshes) {
    LabelledFile file{mesh, json_for(mesh, jsons_by_stem), patient_of(mesh)};
    if (holds_labels(mesh) || !file.vertex_labels.empty() || !palette.empty() || named.contains(mesh))
      dataset.files.push_back(std::move(file));
    else
      ++dataset.unlabelled_count;
  }
  if (dataset.files.empty()) {
    throw ReadError(
        "No labelled scan was found. Give labelled PLY or VTP files, OBJ files with Teeth3DS's JSON, or coloured "
        "meshes with --palette.");
  }
  return dataset;
}

std::string patient_of(const fs::path& scan) {
  static const std::regex date(R"((19|20)\d\d[-_.]\d\d[-_.]\d\d)");
  static const std::regex word(R"([^-_. ()]+)");
  static const std::regex not_a_name(
      R"((upper|lower)(jaw)?(scan)?|maxilla(ry)?|mandible|mandibular|jaw|scan|pre|post|before|after|progress|initial|final|t\d|labell?ed)");
  for (fs::path part = fs::absolute(scan).lexically_normal().replace_extension(); part.has_relative_path();
       part = part.parent_path()) {
    const std::string text = std::regex_replace(lower_case(path_text(part.filename())), date, " ");
    std::string name;
    for (std::sregex_token_iterator next(text.begin(), text.end(), word), end; next != end; ++next) {
      if (!std::regex_match(next->str(), not_a_name)) name += (name.empty() ? "" : "-") + next->str();
    }
    if (!name.empty()) return name;
  }
  return path_text(scan.stem());
}

}  // namespace palatrace
