#include "core/network/training/training.hpp"

#include <gmock/gmock.h>

#include <format>

#include "core/base/error.hpp"
#include "core/base/installation.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/io/output_file.hpp"
#include "core/network/network.hpp"
#include "core/simulation/generated_arch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

TrainingJob tiny_job(const ScratchFolder& folder, std::string_view task, int steps, std::string_view attention) {
  const LabelledMesh arch = generate_arch({.edge_mm = 0.9});
  folder.write("arch.ply", ply_bytes({arch.mesh, arch.labels}));
  const std::string configuration = std::format(
      R"([{{"shape": {{"task": "{}", "widths": [8, 8, 8, 8, 8], "attention": "{}"}},
          "steps": {}, "batch_size": 2, "learning_rate": 0.01, "weight_decay": 0.05, "seed": 3}}])",
      task, attention, steps);
  return {folder.write("training.json", configuration), {folder.path()}, folder / "model", Device::cpu, 1};
}

TEST(Training, LearnsAndGoesOnAfterAStopAsIfNothingHappened) {
  const ScratchFolder folder;
  TrainingJob job = tiny_job(folder, "labelling", 130, "end");
  std::vector<double> losses;
  job.on_checkpoint = [&](const TrainingStatus& status) { losses.push_back(status.class_loss); };
  train(job);
  ASSERT_EQ(losses.size(), 2U);
  EXPECT_LT(losses[1], 0.8 * losses[0]);

  job.model_folder = folder / "stopped";
  job.on_checkpoint = [](const TrainingStatus&) { throw Cancelled(); };
  EXPECT_THROW(train(job), Cancelled);
  job.on_checkpoint = nullptr;
  train(job);
  EXPECT_EQ(Network(folder / "stopped", Task::labelling, Device::cpu).fingerprint(),
            Network(folder / "model", Task::labelling, Device::cpu).fingerprint());
}

TEST(Training, NamesASettingThatItDoesNotKnow) {
  const ScratchFolder folder;
  EXPECT_THAT([&] { train(tiny_job(folder, "orientation", 1, "center")); },
              testing::ThrowsMessage<ReadError>(testing::HasSubstr("attention")));
}

TEST(Network, RefusesAWrongOrDamagedModel) {
  const ScratchFolder folder;
  const std::string good = read_file(shipped_model_folder() / "labelling.safetensors");
  for (const std::string& bytes : {std::string("weights"), good.substr(0, good.size() / 2), good.substr(0, 100),
                                   read_file(shipped_model_folder() / "orientation.safetensors")}) {
    folder.write("labelling.safetensors", bytes);
    EXPECT_THAT([&] { const Network network(folder.path(), Task::labelling, Device::cpu); },
                testing::ThrowsMessage<ReadError>(testing::HasSubstr("labelling.safetensors")));
  }
}

}  // namespace

}  // namespace palatrace
