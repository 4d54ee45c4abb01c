#include "tests/fuzz/targets.hpp"

#include "core/base/error.hpp"
#include "core/case/dates.hpp"
#include "core/io/csv.hpp"
#include "core/io/early_limits.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/io/ply_reader.hpp"
#include "core/io/scan_colours.hpp"

namespace palatrace {
namespace {

void require(bool condition) {
  if (!condition) throw std::logic_error("A parser gave an unsound result.");
}

/// An OBJ is its own material file, so that both parsers are tried.
void try_scan(const std::string& extension, const std::string& bytes) {
  static const std::string image = png_bytes({2, 2, 1, {0, 90, 180, 255}});
  const Scan scan = parse_scan("fuzz." + extension, {bytes, {{"t.png", image}, {"u.png", image}, {"t.mtl", bytes}}});
  const std::size_t face_count = scan.surface.faces.size();
  for (const Face& face : scan.surface.faces) require(std::ranges::max(face) < scan.surface.vertices_mm.size());
  for (const Vec3& vertex : scan.surface.vertices_mm) require(vertex.allFinite());
  const Appearance& appearance = scan.appearance;
  for (const std::size_t size : {scan.labels.size(), appearance.face_colours.size(), appearance.texture_points.size(),
                                 appearance.face_textures.size()})
    require(size == 0 || size == face_count);
  require(ScanColours(scan.surface, appearance).at_vertices().size() == scan.surface.vertices_mm.size());
  require(parse_ply(ply_bytes(labelled_original(scan, Labels(face_count)))).face_labels.size() == face_count);
}

void try_date(const std::string& text) {
  const auto date = parse_date(text);
  require(parse_date(date_text(date)) == date);
}

const std::map<std::string, void (*)(const std::string&), std::less<>> targets{
    {"ply", [](const std::string& bytes) { try_scan("ply", bytes); }},
    {"obj", [](const std::string& bytes) { try_scan("obj", bytes); }},
    {"vtp", [](const std::string& bytes) { try_scan("vtp", bytes); }},
    {"vtk", [](const std::string& bytes) { try_scan("vtk", bytes); }},
    {"stl", [](const std::string& bytes) { require(bytes.starts_with(checked_stl(bytes))); }},
    {"gltf", [](const std::string& bytes) { check_gltf(bytes); }},
    {"3mf", [](const std::string& bytes) { check_3mf(bytes); }},
    {"csv", [](const std::string& bytes) { require(!parse_csv(bytes, ';').empty()); }},
    {"date", try_date}};

}  // namespace

bool try_input(std::string_view input) {
  const std::size_t line_end = input.find('\n');
  const auto target = targets.find(input.substr(0, line_end));
  if (line_end == std::string_view::npos || target == targets.end()) return false;
  try {
    target->second(std::string(input.substr(line_end + 1)));
    return true;
  } catch (const Error& refusal) {
    if (refusal.exit_code() == ExitCode::failure) throw;
    return false;
  }
}

}  // namespace palatrace

/// libFuzzer's entry, for `.ci/fuzz`.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  palatrace::try_input({bytes, size});
  return 0;
}
