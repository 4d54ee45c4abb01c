#include "core/network/training/training.hpp"

#include <ATen/Context.h>
#include <ATen/Functions.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <c10/core/GradMode.h>
#include <oneapi/tbb/global_control.h>

#include <format>

#include "core/base/error.hpp"
#include "core/io/output_file.hpp"
#include "core/network/safetensors.hpp"
#include "core/network/training/examples.hpp"

namespace palatrace {

struct Schedule {
  NetworkShape shape;
  int steps = 0;
  int batch_size = 0;
  double learning_rate = 0;
  double weight_decay = 0;
  std::uint32_t seed = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Schedule, shape, steps, batch_size, learning_rate, weight_decay, seed)

namespace {

constexpr int steps_per_checkpoint = 100;

std::vector<Schedule> read_schedules(const std::filesystem::path& path) {
  const auto refuse = [&](std::string_view cause) {
    return ReadError(std::format("{}: {}. See models/training.json for the layout.", path_text(path), cause));
  };
  try {
    const nlohmann::json given = nlohmann::json::parse(read_file(path));
    auto schedules = given.get<std::vector<Schedule>>();
    // Reading turns an unknown word into the first choice, and passes over an unknown key.
    if (const auto changes = nlohmann::json::diff(given, schedules); !changes.empty())
      throw refuse(changes[0].at("path").get<std::string>() + " is not understood");
    for (const Schedule& schedule : schedules) {
      if (!schedule.shape.is_valid() || schedule.steps < 1 || schedule.batch_size < 1 || schedule.batch_size > 1024 ||
          schedule.learning_rate <= 0) {
        throw refuse("a width, step count, batch size or learning rate is out of range");
      }
    }
    return schedules;
  } catch (const nlohmann::json::exception& error) {
    throw refuse(error.what());
  }
}

struct Losses {
  at::Tensor total;
  double classes;
  double vector_error_mm;
};

Losses losses(const SegNet& network, const Batch& batch, const at::TensorOptions& options) {
  const auto on_device = [&](const auto& values) { return at::tensor(values).to(options.device()); };
  const at::Tensor features = network.features(stacked(batch.inputs).to(options), true);
  const at::Tensor outputs = network.outputs(features.flatten(0, 2).index_select(0, on_device(batch.pixels)));
  const at::Tensor classes = on_device(batch.classes);
  const at::Tensor vectors = on_device(batch.vectors).view({-1, 3});

  if (network.shape.task == Task::orientation) {
    using namespace orientation_task;
    const at::Tensor error = (outputs.narrow(1, position_channel, 3) - vectors).abs().mean(1);
    // The error is learned beside the position, so that a view from a useless side says so.
    const at::Tensor log_error = outputs.select(1, log_error_channel);
    const at::Tensor calibration = (error.detach() * (-log_error).exp() + log_error).mean();
    const at::Tensor jaw =
        at::binary_cross_entropy_with_logits(outputs.select(1, lower_jaw_channel), classes.to(at::kFloat));
    return {(error + 0.05).log().mean() + 0.2 * calibration + jaw, jaw.item<double>(),
            error.mean().item<double>() * position_unit_mm};
  }
  using namespace labelling_task;
  const at::Tensor log_probabilities = outputs.narrow(1, 0, class_count).log_softmax(1);
  const at::Tensor class_loss = at::nll_loss(log_probabilities, classes);
  const at::Tensor on_tooth = (classes >= first_tooth_class).to(at::kFloat);
  // Doubt about a tooth's number must not blur its outline, so tooth against gum is scored on its own too.
  const at::Tensor soft_tissue = log_probabilities.narrow(1, 0, first_tooth_class).exp().sum(1).clamp(1e-6, 1 - 1e-6);
  const at::Tensor outline_loss = at::binary_cross_entropy(soft_tissue, 1 - on_tooth);
  const at::Tensor offset_error =
      ((outputs.narrow(1, offset_channel, 3) - vectors).abs().mean(1) * on_tooth).sum() / (on_tooth.sum() + 1);
  return {class_loss + outline_loss + 1.5 * offset_error, class_loss.item<double>(),
          offset_error.item<double>() * offset_unit_mm};
}

/// Warms up, holds, and falls to zero over the last 40%. A run can therefore be lengthened until it starts to fall.
double learning_rate(const Schedule& schedule, int step) {
  return schedule.learning_rate * std::min({step / 60.0, 1.0, (schedule.steps - step + 1) / (0.4 * schedule.steps)});
}

/// AdamW. Its moments are kept by name, so that they are saved beside the weights.
void update_weights(SegNet& network, Tensors& moments, const Schedule& schedule, int step) {
  constexpr double mean_decay = 0.9;
  constexpr double square_decay = 0.99;
  const c10::NoGradGuard no_gradients;
  const double rate = learning_rate(schedule, step);
  for (auto& [name, weights] : network.tensors) {
    if (!is_learned(name)) continue;
    at::Tensor& gradient = weights.mutable_grad();
    const at::Tensor& mean = moments.at(name + ".adam_mean").lerp_(gradient, 1 - mean_decay);
    const at::Tensor& squares =
        moments.at(name + ".adam_square").mul_(square_decay).addcmul_(gradient, gradient, 1 - square_decay);
    if (weights.dim() > 1) weights.mul_(1 - rate * schedule.weight_decay);
    weights.addcdiv_(mean, squares.sqrt().add_(1e-8),
                     -rate * std::sqrt(1 - std::pow(square_decay, step)) / (1 - std::pow(mean_decay, step)));
    gradient.reset();
  }
}

void train_network(const Schedule& schedule, const TrainingScans& scans, const TrainingJob& job) {
  const at::TensorOptions options = compute_options(job.device);
  const Task task = schedule.shape.task;
  const std::filesystem::path weights_path = job.model_folder / weights_file_name(task);
  const std::filesystem::path checkpoint_path = std::filesystem::path(weights_path).replace_extension(".checkpoint");

  at::manual_seed(schedule.seed);
  const bool resuming = std::filesystem::exists(checkpoint_path);
  const TensorFile checkpoint = resuming ? read_tensors(checkpoint_path) : TensorFile{};
  SegNet network = resuming ? network_from(checkpoint, task, checkpoint_path) : SegNet::untrained(schedule.shape);
  if (nlohmann::json(network.shape) != nlohmann::json(schedule.shape)) {
    throw UsageError(std::format("{}: this checkpoint is of a network of another shape. Train into another folder.",
                                 path_text(checkpoint_path)));
  }
  Tensors moments;
  for (auto& [name, tensor] : network.tensors) {
    tensor = tensor.to(options.device());
    if (!is_learned(name)) continue;
    for (const std::string& moment : {name + ".adam_mean", name + ".adam_square"}) {
      moments[moment] = at::zeros_like(tensor);
      if (resuming) moments[moment].copy_(checkpoint.tensors.at(moment));
    }
    tensor.requires_grad_();
  }

  TrainingStatus status{weights_path.stem().string(), resuming ? std::stoi(checkpoint.metadata.at("step")) : 0,
                        schedule.steps, 0, 0};
  for (int step = status.step + 1; step <= schedule.steps; ++step) {
    Random random(std::uint64_t{schedule.seed} << 32 |
                  static_cast<std::uint32_t>(step));  // Resuming draws the same examples.
    const Losses loss = losses(network, draw_batch(scans, task, schedule.batch_size, random), options);
    loss.total.backward();
    update_weights(network, moments, schedule, step);
    status.class_loss += (loss.classes - status.class_loss) / (step - status.step);
    status.vector_loss += (loss.vector_error_mm - status.vector_loss) / (step - status.step);
    if (step % steps_per_checkpoint != 0 && step != schedule.steps) continue;

    TensorFile file = to_file(network);
    file.metadata["schedule"] = nlohmann::json(schedule).dump();
    file.metadata["step"] = std::to_string(step);
    write_tensors(weights_path, file, at::kHalf);
    file.tensors.insert(moments.begin(), moments.end());
    write_tensors(checkpoint_path, file, at::kFloat);
    status.step = step;
    if (job.on_checkpoint) job.on_checkpoint(status);
  }
}

}  // namespace

void train(const TrainingJob& job) {
  const std::vector<Schedule> schedules = read_schedules(job.configuration);
  const TrainingScans scans = read_training_scans(job.scan_folders);
  std::filesystem::create_directories(job.model_folder);
  at::set_num_threads(job.thread_count);
  // The ray caster's idle threads would otherwise spin against LibTorch's.
  const tbb::global_control one_pool(tbb::global_control::max_allowed_parallelism, 1);
  for (const Schedule& schedule : schedules) train_network(schedule, scans, job);
}

}  // namespace palatrace
