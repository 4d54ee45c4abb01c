#include <gtest/gtest.h>

#include "core/movement/comparison.hpp"
#include "core/network/engine.hpp"
#include "core/segmentation/segmenter.hpp"
#include "core/simulation/treatment.hpp"
#include "tests/support/mouths.hpp"

namespace palatrace {
namespace {

std::optional<Segmenter> on_gpu() {
  try {
    return Segmenter(shipped_model_folder(), Device::cuda);
  } catch (const GpuError&) {
    return std::nullopt;
  }
}

TEST(Gpu, GivesTheProcessorsLabelsAndMovements) {
  const std::optional<Segmenter> gpu = on_gpu();
  if (!gpu) GTEST_SKIP() << "No GPU can be used.";
  const Mesh& pre = test_mouth().mesh;
  const Mesh post =
      simulate_treatment(test_mouth(), {.movements = random_movements(test_mouth(), 2, 10, 1), .noise_mm = 0.02})
          .scan.mesh;
  const auto analysed = [&](const Segmenter& segmenter) {
    const Labels labels = segmenter.segment(pre).labels;
    return std::pair(labels, compare_scans({pre, labels}, {post, segmenter.segment(post).labels}));
  };
  const auto [labels, comparison] = analysed(*gpu);
  const auto [expected_labels, expected] = analysed(Segmenter(shipped_model_folder(), Device::cpu));
  double same_count = 0;
  for (std::size_t face = 0; face < labels.size(); ++face) same_count += labels[face] == expected_labels[face] ? 1 : 0;
  EXPECT_GE(same_count / static_cast<double>(labels.size()), 0.995);
  for (const auto& [tooth, crown] : expected.pre_arch.crowns) {
    const auto moved_mm = [&](const Comparison& of) {
      return of.teeth.at(tooth).motion.value().after_from_before * crown.centre_mm;
    };
    EXPECT_LT((moved_mm(comparison) - moved_mm(expected)).norm(), 0.01) << tooth.fdi();
  }
}

TEST(Gpu, WithoutOneAutoCarriesOnAndSaysSoWhereItTried) {
  if (on_gpu()) GTEST_SKIP() << "A GPU can be used.";
  const Segmenter automatic;
  EXPECT_EQ(automatic.segment(test_mouth().mesh).confidence.size(), 14U);
  EXPECT_EQ(automatic.device_notice().contains("processor"), engine().tries_gpu(Device::automatic));
}

}  // namespace

}  // namespace palatrace
