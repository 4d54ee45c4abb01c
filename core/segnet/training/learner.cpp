#include "core/segnet/training/learner.hpp"

#include <ATen/Context.h>
#include <ATen/Functions.h>
#include <c10/core/GradMode.h>

#include <format>

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/segnet/safetensors.hpp"

namespace palatrace {
namespace {

/// Attention may stand elsewhere and colour may be new. What the base lacks starts out doing little or nothing.
void take_weights(SegNet& network, const std::filesystem::path& base_folder) {
  const SegNet base = read_network(base_folder, network.shape.task);
  if (base.shape.widths != network.shape.widths) {
    throw UsageError(path_text(base_folder) +
                     ": its widths differ from the configuration's. Leave the widths out of the configuration.");
  }
  for (auto& [name, tensor] : network.tensors) {
    if (name.starts_with("attention.") && base.shape.attention != network.shape.attention) continue;
    const at::Tensor& source = base.tensors.at(name);
    if (source.sizes() == tensor.sizes()) {
      tensor.copy_(source);
    } else {
      const std::int64_t shared = std::min(source.size(1), tensor.size(1));
      tensor.zero_().narrow(1, 0, shared).copy_(source.narrow(1, 0, shared));
    }
  }
}

}  // namespace

Learner::Learner(const Schedule& schedule, const std::filesystem::path& model_folder,
                 const std::filesystem::path& base_folder, at::Device device)
    : schedule_(schedule), weights_path_(model_folder / weights_file_name(schedule.shape.task)) {
  at::manual_seed(schedule.seed);
  network_ = SegNet::untrained(schedule.shape);
  for (const auto& [name, tensor] : network_.tensors) {
    if (!is_learned(name)) continue;
    for (const char* moment : {".adam_mean", ".adam_square"}) moments_[name + moment] = at::zeros_like(tensor);
  }
  if (std::filesystem::exists(path_with(".checkpoint"))) {
    resume();
  } else if (std::filesystem::exists(weights_path_)) {
    throw UsageError(path_text(weights_path_) +
                     ": a model is there already, and would be lost. Train into another folder.");
  } else if (!base_folder.empty()) {
    take_weights(network_, base_folder);
  }
  for (auto& [name, tensor] : moments_) tensor = tensor.to(device);
  for (auto& [name, tensor] : network_.tensors) tensor = tensor.to(device).requires_grad_(is_learned(name));
}

std::filesystem::path Learner::path_with(std::string_view extension) const {
  return std::filesystem::path(weights_path_).replace_extension(extension);
}

void Learner::resume() {
  const std::filesystem::path path = path_with(".checkpoint");
  const TensorFile checkpoint = read_tensors(path);
  network_ = network_from(checkpoint, schedule_.shape.task, path);
  if (network_.shape != schedule_.shape)
    throw UsageError(path_text(path) +
                     ": this checkpoint is of a network of another shape. Train into another folder.");
  try {
    for (auto& [name, tensor] : moments_) tensor.copy_(checkpoint.tensors.at(name));
    for (const auto& point : nlohmann::json::parse(checkpoint.metadata.at("curve"))) {
      curve_.push_back(
          {point.at(0), point.at(1), point.at(2).is_null() ? std::nullopt : std::optional(point.at(2).get<double>())});
    }
  } catch (const std::exception&) {
    throw ReadError(path_text(path) + ": this checkpoint is damaged. Train into another folder, with --from this one.");
  }
}

void Learner::update(int step, double rate) {
  constexpr double mean_decay = 0.9;
  constexpr double square_decay = 0.99;
  const c10::NoGradGuard no_gradients;
  for (auto& [name, weights] : network_.tensors) {
    if (!is_learned(name)) continue;
    at::Tensor& gradient = weights.mutable_grad();
    const at::Tensor& mean = moments_.at(name + ".adam_mean").lerp_(gradient, 1 - mean_decay);
    const at::Tensor& squares =
        moments_.at(name + ".adam_square").mul_(square_decay).addcmul_(gradient, gradient, 1 - square_decay);
    if (weights.dim() > 1) weights.mul_(1 - rate * schedule_.weight_decay);
    weights.addcdiv_(mean, squares.sqrt().add_(1e-8),
                     -rate * std::sqrt(1 - std::pow(square_decay, step)) / (1 - std::pow(mean_decay, step)));
    gradient.reset();
  }
}

void Learner::save(const CurvePoint& point, int step_count) {
  curve_.push_back(point);
  TensorFile weights = to_file(network_);
  weights.metadata["schedule"] = nlohmann::json(schedule_).dump();
  weights.metadata["step"] = std::to_string(point.step);

  TensorFile checkpoint = weights;
  checkpoint.tensors.insert(moments_.begin(), moments_.end());
  nlohmann::json points;
  for (const auto& [step, training, validation] : curve_)
    points.push_back({step, training, validation ? nlohmann::json(*validation) : nlohmann::json()});
  checkpoint.metadata["curve"] = points.dump();

  OutputFiles files;
  files.add(path_with(".checkpoint"), tensor_file_bytes(checkpoint, at::kFloat));
  files.add(weights_path_, tensor_file_bytes(weights, at::kHalf));
  files.add(path_with(".curve.csv"), curve_csv(curve_));
  files.add(path_with(".curve.svg"), curve_svg(curve_, step_count, weights_path_.stem().string()));
  files.commit();
}

}  // namespace palatrace
