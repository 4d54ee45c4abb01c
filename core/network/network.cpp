#include "core/network/network.hpp"

#include <ATen/Functions.h>
#include <ATen/Parallel.h>
#include <c10/core/InferenceMode.h>

#include <boost/crc.hpp>

#include "core/network/safetensors.hpp"

namespace palatrace {

struct Network::State {
  SegNet network;
  at::TensorOptions options;
  std::uint32_t fingerprint;
};

Network::Network(const std::filesystem::path& model_folder, Task task, Device device) {
  // Callers spread batches over their own threads. That avoids a second pool, and results do not depend on its size.
  at::set_num_threads(1);
  const at::TensorOptions options = compute_options(device);
  const std::filesystem::path path = model_folder / weights_file_name(task);
  const TensorFile file = read_tensors(path);
  SegNet network = network_from(file, task, path).folded();
  for (auto& [name, tensor] : network.tensors)
    tensor = name.starts_with("output.") ? tensor.to(options.device()) : tensor.to(options);

  const at::Tensor& last_layer = file.tensors.at("output.weight");
  boost::crc_32_type checksum;
  checksum.process_bytes(last_layer.data_ptr(), last_layer.nbytes());
  state_ = std::make_unique<State>(std::move(network), options, checksum.checksum());
}

Network::~Network() = default;

std::vector<Image> Network::predict(std::span<const Image> inputs) const {
  const c10::InferenceMode no_gradients;
  at::init_num_threads();
  const SegNet& network = state_->network;
  at::Tensor outputs = network.outputs(network.features(stacked(inputs).to(state_->options), false));
  if (network.shape.task == Task::labelling) {
    const at::Tensor classes = outputs.narrow(3, 0, labelling_task::class_count);
    classes.copy_(classes.softmax(3));
  }
  outputs = outputs.cpu().contiguous();

  std::vector<Image> images(inputs.size());
  const auto* next = outputs.data_ptr<float>();
  for (Image& image : images) {
    image.height_px = static_cast<int>(outputs.size(1));
    image.width_px = static_cast<int>(outputs.size(2));
    image.channels = static_cast<int>(outputs.size(3));
    image.values.assign(next, next + outputs.stride(0));
    next += outputs.stride(0);
  }
  return images;
}

std::uint32_t Network::fingerprint() const { return state_->fingerprint; }

}  // namespace palatrace
