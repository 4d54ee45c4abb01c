#include "core/mesh/ray_caster.hpp"

#include <gtest/gtest.h>

#include "tests/support/sample_cases.hpp"

namespace palatrace {
namespace {

TEST(RayCaster, GivesTheSameHitsInPacketsAsOneByOne) {
  const RayCaster caster(small_arch().mesh);
  const Vec3 direction = Vec3(0.1, 0.2, -1).normalized();
  std::vector<Vec3> origins_mm(101);
  for (int i = 0; i < std::ssize(origins_mm); ++i) origins_mm[i] = Vec3(i - 55.123, -30, 50);
  const auto hits = caster.cast(origins_mm, direction);
  EXPECT_FALSE(hits.at(0));
  EXPECT_TRUE(hits.at(50));
  for (std::size_t i = 0; i < origins_mm.size(); ++i) {
    const auto single = caster.cast(origins_mm[i], direction);
    ASSERT_EQ(hits.at(i).has_value(), single.has_value()) << i;
    if (!single) continue;
    EXPECT_EQ(hits[i]->face, single->face);
    EXPECT_NEAR(hits[i]->distance_mm, single->distance_mm, 1e-3);
    EXPECT_NEAR(hits[i]->u, single->u, 1e-3);
    EXPECT_NEAR(hits[i]->v, single->v, 1e-3);
  }
}

}  // namespace

}  // namespace palatrace
