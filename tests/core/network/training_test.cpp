#include <gmock/gmock.h>

#include <format>

#include "core/base/installation.hpp"
#include "core/dataset/coarse_arch.hpp"
#include "core/io/files.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/network/engine.hpp"
#include "core/segmentation/segmenter.hpp"
#include "core/segnet/training/examples.hpp"
#include "core/simulation/generated_arch.hpp"
#include "core/simulation/smooth_field.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const LabelledMesh& small_mouth() {
  static const LabelledMesh arch = generate_arch({.edge_mm = 0.9});
  return arch;
}

/// `shape` and `rest` are further keys of the configuration.
TrainingJob job_of(const ScratchFolder& folder, std::string_view shape, std::string_view rest) {
  if (!folder.names().contains("arch.ply"))
    folder.write("arch.ply", ply_bytes({small_mouth().mesh, small_mouth().labels}));
  const std::string configuration = std::format(R"([{{"shape": {{{}}}, "batch_size": 2, {}}}])", shape, rest);
  return {.configuration = folder.write("training.json", configuration),
          .dataset = find_labelled_files(std::array{folder.path()}),
          .model_folder = folder / "model",
          .device = Device::cpu,
          .thread_count = 1};
}

std::uint32_t fingerprint(const std::filesystem::path& model) {
  return engine().open_network(model, Task::labelling, Device::cpu)->fingerprint();
}

TEST(Training, LearnsAndGoesOnAfterAStopAsIfNothingHappened) {
  const ScratchFolder folder;
  TrainingJob job = job_of(folder, R"("widths": [8, 8, 8, 8, 8], "attention": "end")",
                           R"("steps": 130, "learning_rate": 0.01, "seed": 3)");
  std::vector<double> losses;
  job.on_checkpoint = [&](const TrainingStatus& status) { losses.push_back(status.losses.training_loss); };
  engine().train(job);
  ASSERT_EQ(losses.size(), 2U);
  EXPECT_LT(losses[1], 0.8 * losses[0]);

  job.model_folder = folder / "stopped";
  job.on_checkpoint = [](const TrainingStatus&) { throw Cancelled(); };
  EXPECT_THROW(engine().train(job), Cancelled);
  job.on_checkpoint = [](const TrainingStatus&) {};
  engine().train(job);
  EXPECT_EQ(fingerprint(folder / "stopped"), fingerprint(folder / "model"));
  const std::string curve = read_file(folder / "stopped" / "labelling.curve.csv");
  EXPECT_THAT(curve, testing::AllOf(HasSubstr("\n100,"), HasSubstr("\n130,")));
  EXPECT_EQ(read_file(folder / "stopped" / "labelling.curve.svg"), read_file(folder / "model" / "labelling.curve.svg"));
}

/// Its "rugae" are random patches of gum, which nothing but their colour gives away.
MeshFile painted_mouth(std::uint64_t seed) {
  Random random(seed);
  const SmoothField patches(5, random);
  MeshFile file{small_mouth().mesh};
  for (const Vec3& vertex : file.mesh.vertices_mm)
    file.appearance.vertex_colours.push_back(patches(vertex) > 0 ? Rgb{150, 60, 90} : Rgb{225, 150, 150});
  file.face_labels = small_mouth().labels;
  for (Index face = 0; face < file.face_labels.size(); ++face) {
    Label& label = file.face_labels[face];
    if (!is_tooth(label)) label = patches(file.mesh.centre_mm(face)) > 0 ? Label::rugae : Label::gum;
  }
  return file;
}

TEST(Training, ColourInputLearnsWhatShapeCannotShow) {
  const auto share_right = [](bool colour) {
    const ScratchFolder folder;
    folder.write("arch.ply", ply_bytes(painted_mouth(1)));
    folder.write("other.ply", ply_bytes(painted_mouth(2)));
    const TrainingJob job = job_of(folder, std::format(R"("widths": [8, 8, 8, 8, 8], "colour": {})", colour),
                                   R"("steps": 180, "learning_rate": 0.02, "hard_cases": false)");
    engine().train(job);
    std::filesystem::copy(shipped_model_folder() / "orientation.safetensors", job.model_folder);
    const CoarseArch unseen = coarse_arch(parse_scan("unseen.ply", {ply_bytes(painted_mouth(3))}));
    double right = 0;
    double count = 0;
    for (const auto& [face, label] : Segmenter(job.model_folder).label_views(unseen)) {
      if (is_tooth(unseen.arch.labels[face])) continue;
      right += label == unseen.arch.labels[face] ? 1 : 0;
      ++count;
    }
    return right / count;
  };
  const double with_colour = share_right(true);
  const double without = share_right(false);
  EXPECT_GT(with_colour, 0.85);
  EXPECT_LT(without, 0.7);
  std::println(std::cout, "Soft tissue labelled rightly: {:.2f} with colour, {:.2f} without", with_colour, without);
}

TEST(Training, FineTuningStartsFromTheBaseEvenWhenColourIsNew) {
  const ScratchFolder folder;
  TrainingJob job = job_of(folder, R"("colour": true)", R"("steps": 3, "learning_rate": 0.001)");
  job.base_folder = shipped_model_folder();
  double loss = 0;
  job.on_checkpoint = [&](const TrainingStatus& status) { loss = status.losses.training_loss; };
  engine().train(job);
  EXPECT_LT(loss, 1);  // An untrained network starts above 3.
  EXPECT_TRUE(engine().open_network(job.model_folder, Task::labelling, Device::cpu)->reads_colour());
  EXPECT_EQ(Segmenter(job.model_folder).segment(small_mouth().mesh).confidence.size(), 14U);
}

TEST(Training, NeverReplacesAModelThatHasNoCheckpoint) {
  const ScratchFolder folder;
  const TrainingJob job = job_of(folder, R"("widths": [8, 8, 8, 8, 8])", R"("steps": 1, "learning_rate": 0.01)");
  std::filesystem::copy(shipped_model_folder(), job.model_folder);
  EXPECT_THROW(engine().train(job), UsageError);
  EXPECT_EQ(fingerprint(job.model_folder), fingerprint(shipped_model_folder()));
}

TEST(Training, AScanWithUnlabelledRugaeDoesNotTeachThatThereAreNone) {
  const ScratchFolder folder;
  const auto unsure_count = [&](const Labels& labels) {
    const TrainingScans scans = read_training_scans(
        find_labelled_files(std::array{folder.write("arch.ply", ply_bytes({small_mouth().mesh, labels}))}));
    return std::ranges::count(draw_batch(scans, {.batch_size = 4}, 1).classes, gum_or_rugae_class);
  };
  Labels labels = small_mouth().labels;
  EXPECT_EQ(unsure_count(labels), 0);
  std::ranges::replace(labels, Label::rugae, Label::gum);
  EXPECT_GT(unsure_count(labels), 100);
}

TEST(Schedule, NamesWhatItDoesNotUnderstand) {
  const ScratchFolder folder;
  for (const auto& [shape, rest, cause] : std::to_array<std::array<const char*, 3>>(
           {{R"("widths": [8, 8, 8, 8, 8], "attention": "center")", R"("steps": 1, "learning_rate": 0.1)", "attention"},
            {R"("widths": [8, 8, 8, 8, 8])", R"("steps": 1, "learningrate": 0.1)", "learningrate"},
            {R"("widths": [8, 8, 8, 8, 8])", R"("steps": 1, "epochs": 1, "learning_rate": 0.1)", "steps or epochs"},
            {"", R"("steps": 1, "learning_rate": 0.1)", "--from"}})) {
    EXPECT_THAT([&] { read_schedules(job_of(folder, shape, rest).configuration); },
                ThrowsMessage<ReadError>(HasSubstr(cause)));
  }
}

TEST(Schedule, ThePaperPresetIsThePublishedOne) {
  const Schedule paper = read_schedules(shipped_model_folder() / "paper.json").back();
  EXPECT_EQ(paper.shape, (NetworkShape{Task::labelling, {64, 128, 256, 512, 512}, Attention::end, true}));
  EXPECT_EQ(paper.step_count(80), 150 * 80 * 100);
  EXPECT_DOUBLE_EQ(paper.rate_at(8000, 80), 1e-4);
  EXPECT_DOUBLE_EQ(paper.rate_at(8001, 80), 0.995e-4);
}

TEST(Network, RefusesAWrongOrDamagedModel) {
  const ScratchFolder folder;
  const std::string good = read_file(shipped_model_folder() / "labelling.safetensors");
  for (const std::string& bytes : {std::string("weights"), good.substr(0, good.size() / 2), good.substr(0, 100),
                                   read_file(shipped_model_folder() / "orientation.safetensors")}) {
    folder.write("labelling.safetensors", bytes);
    EXPECT_THAT([&] { fingerprint(folder.path()); }, ThrowsMessage<ReadError>(HasSubstr("labelling.safetensors")));
  }
}

}  // namespace

}  // namespace palatrace
