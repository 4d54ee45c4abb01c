#include "core/io/scan.hpp"

#include <format>
#include <fstream>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/timings.hpp"
#include "core/io/assimp_reader.hpp"
#include "core/io/early_limits.hpp"
#include "core/io/files.hpp"
#include "core/io/obj_reader.hpp"
#include "core/io/ply_reader.hpp"
#include "core/io/text.hpp"
#include "core/io/textures.hpp"
#include "core/io/vtk_files.hpp"
#include "core/mesh/repair.hpp"
#include "core/mesh/welding.hpp"

namespace palatrace {
namespace {

std::string checked_extension(const std::filesystem::path& path) {
  std::string extension = lower_case(path_text(path.extension()));
  if (extension == ".dcm")
    throw ReadError("it is 3Shape's own format or DICOM, which only the scanner's software reads");
  if (!std::ranges::contains(scan_extensions(), extension))
    throw ReadError("it is not a PLY, STL, OBJ, glTF, 3MF, VTP or VTK file");
  return extension;
}

MeshFile parse_mesh_file(const std::string& file_name, std::string_view bytes, Companions& companions) {
  const std::string extension = checked_extension(path_from_text(file_name));
  if (bytes.empty()) throw ReadError("it is empty");
  if (extension == ".ply") return parse_ply(bytes);
  if (extension == ".obj") return parse_obj(bytes, companions);
  if (extension == ".vtp") return parse_vtp(bytes);
  if (extension == ".vtk") return parse_legacy_vtk(bytes);
  return parse_with_assimp(bytes, extension, companions);
}

/// An STL gives every corner a vertex of its own, which would be six times as many to keep and to work through.
void drop_repeated_vertices(MeshFile& file) {
  if (file.mesh.vertices_mm.size() < 3 * file.mesh.faces.size() || !file.appearance.vertex_colours.empty()) return;
  weld(file.mesh);
  std::vector<Index> faces(file.mesh.faces.size());
  std::iota(faces.begin(), faces.end(), 0);
  file.mesh = submesh(file.mesh, faces);
}

/// Real arches have a radius of 20 to 29 mm. The range allowed here is narrow enough that only one unit can fit.
void scale_to_millimetres(Scan& scan) {
  constexpr std::array<std::pair<double, std::string_view>, 4> units{
      {{0.001, "micrometres"}, {10, "centimetres"}, {25.4, "inches"}, {1000, "metres"}}};
  const double radius = gyration_radius_mm(scan.surface);
  if (radius == 0) throw ReadError("its faces have no area");
  for (const auto& [mm_per_unit, name] : units) {
    if (radius * mm_per_unit < 15 || radius * mm_per_unit > 36) continue;
    for (Vec3& vertex : scan.surface.vertices_mm) vertex *= mm_per_unit;
    scan.notices.push_back(std::format("By its size, the scan is in {}. It was scaled to millimetres.", name));
  }
}

void repair_surface(Scan& scan) {
  const Repairs repairs = repair(scan.surface);
  if (repairs.scrap_face_count > 0)
    scan.notices.push_back(std::format("Scraps far from the arch were left out ({} faces).", repairs.scrap_face_count));
  if (100 * repairs.turned_faces.size() > scan.surface.faces.size())
    scan.notices.emplace_back("Faces that looked inward were turned outward.");
  if (auto& points = scan.appearance.texture_points; !points.empty()) {
    for (const Index face : repairs.turned_faces) std::swap(points[face][1], points[face][2]);
  }
}

/// Programs turn a face over in different ways. Starting each at its lowest corner gives them all the same results.
void settle_corner_order(Scan& scan) {
  const auto is_lower = [&](Index a, Index b) {
    return std::ranges::lexicographical_compare(scan.surface.vertices_mm[a], scan.surface.vertices_mm[b]);
  };
  auto& points = scan.appearance.texture_points;
  for (std::size_t index = 0; index < scan.surface.faces.size(); ++index) {
    Face& face = scan.surface.faces[index];
    const auto first = std::ranges::min_element(face, is_lower) - face.begin();
    std::ranges::rotate(face, face.begin() + first);
    if (!points.empty()) std::ranges::rotate(points[index], points[index].begin() + first);
  }
}

/// Another scheme's 11 is not FDI's 11, so a single foreign number discredits them all.
void drop_foreign_labels(Scan& scan) {
  if (std::ranges::all_of(scan.labels, is_known)) return;
  scan.labels.clear();
  scan.notices.emplace_back("Its labels are not 0, 1 and FDI numbers, so they were left out.");
}

ReadError refusal(const std::string& name, const ReadError& cause) {
  return ReadError(std::format("{}: {}. In the scanner's software, export it as PLY or STL.", name, cause.what()));
}

/// Spares the time and memory of reading a large file that its name or header already rules out.
void check_large_file(const std::filesystem::path& path, std::uintmax_t size) {
  std::string start(1'000'000, '\0');
  if (size < 10 * start.size() || !std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start))) return;
  try {
    check_header(checked_extension(path), start, size);
  } catch (const ReadError& error) {
    throw refusal(path_text(path), error);
  }
}

/// `path` is empty for a scan that is not on disk.
Scan build_scan(std::string file_name, ScanSource source, const std::filesystem::path& path) {
  Scan scan{.file_name = std::move(file_name), .source = std::move(source)};
  try {
    StageTimer timer("parse scans");
    Companions companions(scan.source, path);
    MeshFile file = parse_mesh_file(scan.file_name, scan.source.bytes, companions);
    check_surface(file.mesh);
    scan.labels = labels_of_faces(file);
    timer.next("repair scans");
    drop_repeated_vertices(file);
    scan.surface = std::move(file.mesh);
    scan.appearance = std::move(file.appearance);
    scan.notices = std::move(file.notices);
    scan.synthetic = std::ranges::contains(file.comments, synthetic_comment);
    drop_foreign_labels(scan);
    attach_textures(scan, companions);
    repair_surface(scan);
    settle_corner_order(scan);
    scale_to_millimetres(scan);
  } catch (const ReadError& error) {
    throw refusal(path.empty() ? scan.file_name : path_text(path), error);
  }
  return scan;
}

}  // namespace

Scan read_scan(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error) check_large_file(path, size);
  if (!error && size > max_file_bytes) {
    throw ReadError(std::format("{}: it is past the limit of {} MB. Export it at a lower resolution.", path_text(path),
                                max_file_bytes / 1'000'000));
  }
  return build_scan(path_text(path.filename()), {read_file(path), {}}, path);
}

Scan parse_scan(std::string file_name, ScanSource source) {
  return build_scan(std::move(file_name), std::move(source), {});
}

MeshFile original_mesh_file(const Scan& scan) {
  ScanSource kept{{}, scan.source.companions};
  Companions companions(kept, {});
  return parse_mesh_file(scan.file_name, scan.source.bytes, companions);
}

std::vector<std::string> scan_extensions() { return {".ply", ".stl", ".obj", ".gltf", ".glb", ".3mf", ".vtp", ".vtk"}; }

}  // namespace palatrace
