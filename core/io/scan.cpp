#include "core/io/scan.hpp"

#include "core/base/error.hpp"
#include "core/io/output_file.hpp"
#include "core/io/ply_reader.hpp"

namespace palatrace {

Scan read_scan(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  try {
    MeshFile file = parse_ply(bytes);
    if (file.mesh.faces.empty()) throw ReadError("it holds points but no surface");
    Labels labels = labels_of_faces(file);
    return {path_text(path.filename()), std::move(file.mesh), std::move(labels), {}};
  } catch (const ReadError& error) {
    throw ReadError(path_text(path) + ": " + error.what() + ". Export the scan again as a PLY mesh.");
  }
}

}  // namespace palatrace
