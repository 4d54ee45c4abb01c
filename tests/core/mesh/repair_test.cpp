#include "core/mesh/repair.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <ranges>

#include "core/base/random.hpp"
#include "core/io/files.hpp"
#include "core/io/ply_reader.hpp"
#include "core/mesh/welding.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/shared_data.hpp"

namespace palatrace {
namespace {

/// Of the faces of `clean`, which `mesh` starts with.
std::size_t count_facing_otherwise(const Mesh& mesh, const Mesh& clean) {
  std::size_t count = 0;
  for (std::size_t face = 0; face < clean.faces.size(); ++face)
    count += mesh.normal(face).dot(clean.normal(face)) < 0 ? 1 : 0;
  return count;
}

RC_GTEST_PROP(Repair, WindsOutwardWhateverTheFileDid, (std::uint64_t seed)) {
  Random random(seed);
  const Mesh clean = transformed(small_arch().mesh, random.pose(5000));
  Mesh mesh = clean;
  const double share = std::clamp(random.uniform(-0.3, 1.3), 0.0, 1.0);
  for (Face& face : mesh.faces) {
    if (random.chance(share)) std::swap(face[0], face[2]);
  }
  repair(mesh);
  RC_ASSERT(count_facing_otherwise(mesh, clean) == 0U);
  RC_ASSERT(repair(mesh).turned_faces.empty());
}

TEST(Repair, WeldsLooseTriangles) {
  const Mesh& clean = small_arch().mesh;
  Mesh mesh;
  for (Index face = 0; face < clean.faces.size(); ++face) append(mesh, submesh(clean, std::array{face}));
  repair(mesh);
  std::set<Index> used;
  for (const Face& face : mesh.faces) used.insert_range(face);
  EXPECT_EQ(used.size(), clean.vertices_mm.size());
  EXPECT_NEAR(total_area_mm2(mesh), total_area_mm2(clean), 1e-6);
}

TEST(Repair, CollapsesWhatIsNotSurfaceAndKeepsTheRestInPlace) {
  const Mesh& clean = small_arch().mesh;
  Mesh mesh = clean;
  const auto [a, b, c] = clean.faces[50];
  mesh.faces.insert(mesh.faces.end(), {{a, b, c}, {c, b, a}, {a, a, b}});
  append(mesh, {{{900, 0, 0}, {2000, 0, 0}, {900, 900, 0}, {1e9, 0, 0}}, {{0, 1, 2}}});

  EXPECT_EQ(repair(mesh).scrap_face_count, 1U);
  EXPECT_TRUE(std::ranges::equal(mesh.faces | std::views::take(clean.faces.size()), clean.faces));
  EXPECT_EQ(std::ranges::count_if(mesh.faces, is_collapsed), 4);
  EXPECT_TRUE(std::ranges::all_of(mesh.vertices_mm, [](const Vec3& vertex) { return vertex.norm() < 100; }));
}

TEST(Repair, IsNotMisledByFinsOnCrowdedEdges) {
  const Mesh& clean = small_arch().mesh;
  Mesh mesh = clean;
  std::vector<Face> fins;
  for (std::size_t face = 0; face < clean.faces.size(); face += 40) {
    fins.push_back({clean.faces[face][0], clean.faces[face][1], static_cast<Index>(mesh.vertices_mm.size())});
    mesh.vertices_mm.emplace_back(clean.centre_mm(face) + clean.normal(face));
  }
  mesh.faces.insert_range(mesh.faces.begin(), fins);
  repair(mesh);
  mesh.faces.erase(mesh.faces.begin(), mesh.faces.begin() + std::ssize(fins));
  EXPECT_EQ(count_facing_otherwise(mesh, clean), 0U);
}

TEST(Repair, FindsTheOutsideOfEveryRealScan) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* folder : {"train", "lower"}) {
    for (const auto& entry : std::filesystem::directory_iterator(shared_data_folder() / "scans" / folder)) {
      const Mesh clean = parse_ply(read_file(entry.path())).mesh;
      for (const bool inside_out : {false, true}) {
        Mesh mesh = clean;
        for (Face& face : mesh.faces) std::swap(face[0], face[inside_out ? 1 : 0]);
        repair(mesh);
        EXPECT_LT(count_facing_otherwise(mesh, clean), clean.faces.size() / 200) << entry.path();
      }
    }
  }
}

}  // namespace

}  // namespace palatrace
