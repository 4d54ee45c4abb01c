#include "core/network/network.hpp"

#include <ATen/Functions.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <c10/core/InferenceMode.h>
#include <oneapi/tbb/parallel_for.h>

#include <boost/crc.hpp>

#include "core/network/compute.hpp"
#include "core/network/safetensors.hpp"

namespace palatrace {
namespace {

template <typename Work>
auto infer_on(at::Device device, Work work) {
  const c10::InferenceMode no_gradients;
  at::init_num_threads();
  return reporting_gpu_errors(device, work);
}

}  // namespace

struct LabelledPixels::Rows {
  at::Tensor values;
};

Eigen::MatrixXf LabelledPixels::mix(const PixelMixtures& mixtures) const {
  const at::Tensor& values = rows_->values;
  Eigen::MatrixXf means = Eigen::MatrixXf::Zero(values.size(1), std::ssize(mixtures.starts));
  if (mixtures.pixels.empty()) return means;
  infer_on(values.device(), [&] {
    const auto on_device = [&](const auto& list) { return at::tensor(list).to(values.device()); };
    at::from_blob(means.data(), {means.cols(), means.rows()})
        .copy_(std::get<0>(at::embedding_bag(values, on_device(mixtures.pixels), on_device(mixtures.starts), false, 0,
                                             false, on_device(mixtures.weights))));
  });
  return means;
}

struct Network::State {
  SegNet network;
  at::TensorOptions options;
  std::uint32_t fingerprint;

  [[nodiscard]] at::Tensor features(std::span<const Image> inputs) const {
    return network.features(stacked(inputs).to(options), false);
  }
};

Network::Network(const std::filesystem::path& model_folder, Task task, Device device) {
  // Callers spread batches over their own threads. That avoids a second pool, and results do not depend on its size.
  at::set_num_threads(1);
  // The jaw's frame places every later view. Rounding in it would change ten times as many labels from one computer to
  // the next as rounding in the labelling does.
  const at::TensorOptions options =
      task == Task::orientation ? at::TensorOptions(at::kFloat) : inference_options(device);
  SegNet network = read_network(model_folder, task).folded();
  const at::Tensor& last_layer = network.tensors.at("output.weight");
  boost::crc_32_type checksum;
  checksum.process_bytes(last_layer.data_ptr(), last_layer.nbytes());

  reporting_gpu_errors(options.device(), [&] {
    for (auto& [name, tensor] : network.tensors)
      tensor = name.starts_with("output.") ? tensor.to(options.device()) : tensor.to(options);
  });
  state_ = std::make_unique<State>(std::move(network), options, checksum.checksum());
}

Network::~Network() = default;

std::vector<Image> Network::predict(std::span<const Image> inputs) const {
  const at::Tensor outputs =
      infer_on(at::kCPU, [&] { return state_->network.outputs(state_->features(inputs)).contiguous(); });
  std::vector<Image> images(inputs.size());
  const auto* next = outputs.const_data_ptr<float>();
  for (Image& image : images) {
    image.height_px = static_cast<int>(outputs.size(1));
    image.width_px = static_cast<int>(outputs.size(2));
    image.channels = static_cast<int>(outputs.size(3));
    image.values.assign(next, next + outputs.stride(0));
    next += outputs.stride(0);
  }
  return images;
}

LabelledPixels Network::label_pixels(std::span<const View> views, const Mesh& mesh,
                                     const VertexColours& colours) const {
  using namespace labelling_task;
  const at::Device device = state_->options.device();
  std::vector<at::Tensor> rows(views.size());
  tbb::parallel_for(std::size_t{0}, views.size(), [&](std::size_t i) {
    const Image image = input(views[i], mesh, colours, reads_colour());
    std::vector<std::int64_t> shown;
    for (std::int64_t pixel = 0; pixel < std::ssize(views[i].pixels); ++pixel) {
      if (views[i].pixels[pixel].face != no_index) shown.push_back(pixel);
    }
    Eigen::Matrix<float, 3, 3, Eigen::RowMajor> view_from_mesh =
        (offset_unit_mm * views[i].camera.view_from_mesh.linear()).cast<float>();
    rows[i] = infer_on(device, [&] {
      const at::Tensor outputs = state_->network.outputs(
          state_->features({&image, 1}).flatten(0, 2).index_select(0, at::tensor(shown).to(device)));
      const at::Tensor classes = outputs.narrow(1, 0, class_count).softmax(1);
      const at::Tensor offsets_mm =
          outputs.narrow(1, offset_channel, 3).mm(at::from_blob(view_from_mesh.data(), {3, 3}).to(device));
      return at::cat({classes, offsets_mm * (1 - classes.narrow(1, 0, first_tooth_class).sum(1, true))}, 1);
    });
  });
  LabelledPixels pixels;
  pixels.rows_ = std::make_shared<LabelledPixels::Rows>(infer_on(device, [&] { return at::cat(rows); }));
  return pixels;
}

bool Network::reads_colour() const { return state_->network.shape.colour; }

std::uint32_t Network::fingerprint() const { return state_->fingerprint; }

}  // namespace palatrace
