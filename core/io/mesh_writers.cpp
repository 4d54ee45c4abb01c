#include "core/io/mesh_writers.hpp"

#include <bit>
#include <format>

#include "core/base/error.hpp"
#include "core/mesh/welding.hpp"

namespace palatrace {
namespace {

static_assert(std::endian::native == std::endian::little);

template <typename Value>
void put(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::array<float, 3> floats(const Vec3& vector) {
  return {static_cast<float>(vector.x()), static_cast<float>(vector.y()), static_cast<float>(vector.z())};
}

std::string attribute_lines(const std::vector<Rgb>& colours, const Labels& labels) {
  return std::string(colours.empty() ? "" : "property uchar red\nproperty uchar green\nproperty uchar blue\n") +
         (labels.empty() ? "" : "property uchar label\n");
}

void put_attributes(std::string& bytes, const std::vector<Rgb>& colours, const Labels& labels, std::size_t row) {
  if (!colours.empty()) put(bytes, colours[row]);
  if (!labels.empty()) put(bytes, labels[row]);
}

/// Labels `file`, whose faces are in the order of the scan's.
void add_labels(MeshFile& file, const Scan& scan, const Labels& labels) {
  const std::vector<Index> welded = first_coincident_vertices(file.mesh.vertices_mm);
  // A running vote at each vertex, which ends on the majority of its faces wherever there is one.
  Labels leaders(welded.size(), Label::gum);
  std::vector<int> leads(welded.size(), 0);
  for (Index face = 0; face < labels.size(); ++face) {
    if (is_collapsed(scan.surface.faces[face])) continue;
    for (const Index corner : file.mesh.faces[face]) {
      const Index vertex = welded[corner];
      if (leads[vertex] == 0) leaders[vertex] = labels[face];
      leads[vertex] += leaders[vertex] == labels[face] ? 1 : -1;
    }
  }
  file.vertex_labels.resize(welded.size());
  std::ranges::transform(welded, file.vertex_labels.begin(), [&](Index vertex) { return leaders[vertex]; });
  file.face_labels = labels;
  for (Index face = 0; face < labels.size(); ++face) {
    if (is_collapsed(scan.surface.faces[face])) file.face_labels[face] = file.vertex_labels[file.mesh.faces[face][0]];
  }
}

/// A saved case keeps the surface that an earlier reader made, and that one may have ordered or cut polygons otherwise.
bool has_faces_of(const Mesh& original, const Mesh& surface) {
  if (original.faces.size() != surface.faces.size()) return false;
  std::vector<std::pair<Vec3, Vec3>> centres;
  for (std::size_t face = 0; face < surface.faces.size(); ++face) {
    if (!is_collapsed(surface.faces[face])) centres.emplace_back(original.centre_mm(face), surface.centre_mm(face));
  }
  double original_size = 0;
  double size_mm = 0;
  for (const auto& [in_file, in_mm] : centres) {
    original_size += in_file.norm();
    size_mm += in_mm.norm();
  }
  const double mm_per_unit = original_size > 0 ? size_mm / original_size : 1;
  return std::ranges::all_of(centres, [&](const auto& centre) {
    return (mm_per_unit * centre.first - centre.second).norm() <= 0.001 + 1e-6 * centre.second.norm();
  });
}

/// A scanner's comments can name the patient, so only our own is passed on.
std::vector<std::string> own_comments(const Scan& scan) {
  return scan.synthetic ? std::vector{std::string(synthetic_comment)} : std::vector<std::string>();
}

}  // namespace

std::string ply_bytes(const MeshFile& file) {
  const Mesh& mesh = file.mesh;
  const bool needs_doubles = std::ranges::any_of(mesh.vertices_mm, [](const Vec3& vertex) {
    return std::ranges::any_of(vertex, [](double value) {
      return std::abs(static_cast<float>(value) - value) > 1e-6 * std::min(std::abs(value), 20.0);
    });
  });
  std::string bytes = "ply\nformat binary_little_endian 1.0\n";
  for (const std::string& comment : file.comments) bytes += "comment " + comment + '\n';
  bytes += std::format("element vertex {1}\nproperty {0} x\nproperty {0} y\nproperty {0} z\n{2}",
                       needs_doubles ? "double" : "float", mesh.vertices_mm.size(),
                       attribute_lines(file.appearance.vertex_colours, file.vertex_labels));
  bytes += std::format("element face {}\nproperty list uchar int vertex_indices\n{}end_header\n", mesh.faces.size(),
                       attribute_lines(file.appearance.face_colours, file.face_labels));
  for (std::size_t vertex = 0; vertex < mesh.vertices_mm.size(); ++vertex) {
    if (needs_doubles) {
      for (const double value : mesh.vertices_mm[vertex]) put(bytes, value);
    } else {
      put(bytes, floats(mesh.vertices_mm[vertex]));
    }
    put_attributes(bytes, file.appearance.vertex_colours, file.vertex_labels, vertex);
  }
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
    put(bytes, std::uint8_t{3});
    put(bytes, mesh.faces[face]);
    put_attributes(bytes, file.appearance.face_colours, file.face_labels, face);
  }
  return bytes;
}

std::string stl_bytes(const Mesh& mesh, std::string title) {
  std::string bytes = std::move(title);
  bytes.resize(80, ' ');
  put(bytes, static_cast<std::uint32_t>(std::ssize(mesh.faces) - std::ranges::count_if(mesh.faces, is_collapsed)));
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
    if (is_collapsed(mesh.faces[face])) continue;
    put(bytes, floats(mesh.normal(face)));
    for (const Index corner : mesh.faces[face]) put(bytes, floats(mesh.vertices_mm[corner]));
    put(bytes, std::uint16_t{0});
  }
  return bytes;
}

MeshFile labelled_original(const Scan& scan, const Labels& labels) {
  MeshFile file = original_mesh_file(scan);
  if (file.mesh.faces.size() != labels.size() || !has_faces_of(file.mesh, scan.surface)) {
    throw Error(scan.file_name + ": the labels belong to another mesh. Analyse the scan again.");
  }
  file.comments = own_comments(scan);
  add_labels(file, scan, labels);
  return file;
}

MeshFile labelled_surface(const Scan& scan, const Labels& labels, const Pose& target_from_scan) {
  MeshFile file{.mesh = transformed(scan.surface, target_from_scan),
                .appearance = {scan.appearance.vertex_colours, scan.appearance.face_colours},
                .comments = own_comments(scan)};
  if (!labels.empty()) add_labels(file, scan, labels);
  return file;
}

}  // namespace palatrace
