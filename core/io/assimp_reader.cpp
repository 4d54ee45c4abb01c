#include "core/io/assimp_reader.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <ranges>
#include <set>

#include "core/base/error.hpp"
#include "core/io/text.hpp"
#include "core/mesh/welding.hpp"

namespace palatrace {
namespace {

/// Assimp sees the scan and its companions, and nothing else on disk.
class ScanFiles : public Assimp::IOSystem {
 public:
  ScanFiles(std::string name, std::string_view bytes, Companions& companions)
      : name_(std::move(name)), bytes_(bytes), companions_(companions) {}

  bool Exists(const char* name) const override { return find(name).has_value(); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const auto bytes = find(name);
    return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size())
                 : nullptr;
  }
  void Close(Assimp::IOStream* file) override { delete file; }

 private:
  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const {
    if (name.ends_with(name_)) return bytes_;
    const std::string* companion = companions_.find(name);
    return companion != nullptr ? std::optional<std::string_view>(*companion) : std::nullopt;
  }

  std::string name_;
  std::string_view bytes_;
  Companions& companions_;
};

/// Assimp would take the first part of a text STL for the whole.
void check_stl(std::string_view bytes) {
  constexpr std::size_t header_bytes = 84;
  constexpr std::size_t face_bytes = 50;
  std::size_t face_count = 0;
  for (std::size_t i = 1; i <= 4 && bytes.size() >= header_bytes; ++i)
    face_count = face_count << 8 | static_cast<std::uint8_t>(bytes[header_bytes - i]);
  if (bytes.size() == header_bytes + face_count * face_bytes) {
    check_size(0, face_count);
  } else if (!bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 1000)).contains("endsolid")) {
    throw ReadError("it is cut short, or is not an STL file");
  }
}

/// OBJ has no counts and no last word. A file that stops within a line and leaves vertices unused was cut short.
void check_obj(std::string_view bytes, std::size_t used_vertex_count) {
  if (bytes.ends_with('\n') || bytes.ends_with('\r')) return;
  std::set<std::string_view> vertex_lines;
  for (const auto line : std::views::split(bytes, '\n')) {
    if (std::string_view(line).starts_with("v ")) vertex_lines.emplace(line);
  }
  if (used_vertex_count < vertex_lines.size()) throw ReadError("it is cut short");
}

class SceneReader {
 public:
  explicit SceneReader(const aiScene& scene) : scene_(scene) {
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> nodes{{scene.mRootNode, scene.mRootNode->mTransformation}};
    for (std::size_t next = 0; next < nodes.size(); ++next) {
      const auto [node, file_from_node] = nodes[next];
      for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
        if (mesh >= scene.mNumMeshes) throw ReadError("it is damaged: it uses a mesh that does not exist");
        add(*scene.mMeshes[mesh], file_from_node);
      }
      for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
        nodes.emplace_back(child, file_from_node * child->mTransformation);
    }
  }

  MeshFile finish() && {
    Appearance& appearance = file_.appearance;
    if (appearance.vertex_colours.size() != file_.mesh.vertices_mm.size()) appearance.vertex_colours.clear();
    if (texture_names_.size() == 1 && appearance.texture_points.size() == file_.mesh.faces.size()) {
      appearance.texture_name = *texture_names_.begin();
      const aiTexture* embedded = scene_.GetEmbeddedTexture(appearance.texture_name.c_str());
      if (embedded != nullptr && embedded->mHeight == 0)
        appearance.texture_bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
    } else if (!texture_names_.empty()) {
      file_.notices.emplace_back(several_textures_notice);
    }
    if (!file_.mesh.faces.empty()) merge_coincident_vertices();
    return std::move(file_);
  }

 private:
  void add(const aiMesh& mesh, const aiMatrix4x4& file_from_node) {
    const auto first = static_cast<Index>(file_.mesh.vertices_mm.size());
    check_size(std::size_t{first} + mesh.mNumVertices, file_.mesh.faces.size() + mesh.mNumFaces);
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      const aiVector3D vertex = file_from_node * mesh.mVertices[i];
      file_.mesh.vertices_mm.emplace_back(vertex.x, vertex.y, vertex.z);
      if (const aiColor4D* colours = mesh.mColors[0])
        file_.appearance.vertex_colours.push_back(rgb_from_fractions(colours[i].r, colours[i].g, colours[i].b));
    }
    aiString texture_name;
    const bool textured =
        mesh.HasTextureCoords(0) && mesh.mMaterialIndex < scene_.mNumMaterials &&
        scene_.mMaterials[mesh.mMaterialIndex]->GetTexture(aiTextureType_DIFFUSE, 0, &texture_name) == aiReturn_SUCCESS;
    if (textured) texture_names_.emplace(texture_name.C_Str());

    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      if (std::ranges::any_of(corners, [&](unsigned corner) { return corner >= mesh.mNumVertices; }))
        throw ReadError("it is damaged: a face uses a vertex that does not exist");
      if (corners.size() != 3) continue;
      file_.mesh.faces.push_back({first + corners[0], first + corners[1], first + corners[2]});
      const auto point = [&](int i) {
        return TexturePoint{mesh.mTextureCoords[0][corners[i]].x, mesh.mTextureCoords[0][corners[i]].y};
      };
      if (textured) file_.appearance.texture_points.push_back({point(0), point(1), point(2)});
    }
  }

  /// Assimp gives every corner of an STL or OBJ face a vertex of its own.
  void merge_coincident_vertices() {
    std::vector<Vec3>& vertices = file_.mesh.vertices_mm;
    std::vector<Rgb>& colours = file_.appearance.vertex_colours;
    std::vector<Index> numbers = first_coincident_vertices(vertices);
    Index count = 0;
    for (Index vertex = 0; vertex < numbers.size(); ++vertex) {
      if (numbers[vertex] != vertex) {
        numbers[vertex] = numbers[numbers[vertex]];
        continue;
      }
      vertices[count] = vertices[vertex];
      if (!colours.empty()) colours[count] = colours[vertex];
      numbers[vertex] = count++;
    }
    vertices.resize(count);
    vertices.shrink_to_fit();
    if (!colours.empty()) colours.resize(count);
    for (Face& face : file_.mesh.faces) {
      for (Index& corner : face) corner = numbers[corner];
    }
  }

  const aiScene& scene_;
  MeshFile file_;
  std::set<std::string> texture_names_;
};

}  // namespace

MeshFile parse_with_assimp(std::string_view bytes, const std::string& extension, Companions& companions) {
  if (extension == ".stl") check_stl(bytes);
  const std::string name = "palatrace-input" + extension;
  Assimp::Importer importer;
  importer.SetIOHandler(new ScanFiles(name, bytes, companions));  // The importer owns it.
  const aiScene* scene = importer.ReadFile(name, aiProcess_Triangulate);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    std::string detail = importer.GetErrorString();
    if (const auto at = detail.find(name); at != std::string::npos) detail.replace(at, name.size(), extension);
    throw ReadError("it is damaged or holds no surface (" + std::string(trimmed(detail)) + ")");
  }
  MeshFile file = SceneReader(*scene).finish();
  if (extension == ".obj") check_obj(bytes, file.mesh.vertices_mm.size());
  return file;
}

}  // namespace palatrace
