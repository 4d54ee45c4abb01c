#include "core/io/assimp_reader.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "core/base/error.hpp"
#include "core/io/early_limits.hpp"
#include "core/io/text.hpp"
#include "core/io/textures.hpp"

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
    for (Texture& texture : appearance.textures) {
      const aiTexture* embedded = scene_.GetEmbeddedTexture(texture.name.c_str());
      if (embedded != nullptr && embedded->mHeight == 0)
        texture.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
    }
    if (!appearance.textures.empty()) pad_untextured_faces();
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
    Appearance& appearance = file_.appearance;
    const TextureNumber texture = textured ? texture_number(appearance.textures, texture_name.C_Str()) : no_texture;
    if (textured) pad_untextured_faces();

    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      if (std::ranges::any_of(corners, [&](unsigned corner) { return corner >= mesh.mNumVertices; }))
        throw ReadError("it is damaged: a face uses a vertex that does not exist");
      if (corners.size() != 3) continue;
      file_.mesh.faces.push_back({first + corners[0], first + corners[1], first + corners[2]});
      if (!textured) continue;
      const auto point = [&](int i) {
        return TexturePoint{mesh.mTextureCoords[0][corners[i]].x, mesh.mTextureCoords[0][corners[i]].y};
      };
      appearance.texture_points.push_back({point(0), point(1), point(2)});
      appearance.face_textures.push_back(texture);
    }
  }

  void pad_untextured_faces() {
    file_.appearance.texture_points.resize(file_.mesh.faces.size());
    file_.appearance.face_textures.resize(file_.mesh.faces.size(), no_texture);
  }

  const aiScene& scene_;
  MeshFile file_;
};

}  // namespace

MeshFile parse_with_assimp(std::string_view bytes, const std::string& extension, Companions& companions) {
  if (extension == ".stl") bytes = checked_stl(bytes);
  if (extension == ".gltf" || extension == ".glb") check_gltf(bytes);
  if (extension == ".3mf") check_3mf(bytes);
  const std::string name = "palatrace-input" + extension;
  Assimp::Importer importer;
  importer.SetIOHandler(new ScanFiles(name, bytes, companions));  // The importer owns it.
  const aiScene* scene = importer.ReadFile(name, aiProcess_Triangulate);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    std::string detail = importer.GetErrorString();
    if (const auto at = detail.find(name); at != std::string::npos) detail.replace(at, name.size(), extension);
    throw ReadError("it is damaged or holds no surface (" + std::string(trimmed(detail)) + ")");
  }
  return SceneReader(*scene).finish();
}

}  // namespace palatrace
