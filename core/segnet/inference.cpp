#include "core/segnet/inference.hpp"

#include <ATen/Functions.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <c10/core/InferenceMode.h>
#include <oneapi/tbb/parallel_for.h>

#include <ranges>

#include "core/base/checksum.hpp"
#include "core/segnet/compute.hpp"
#include "core/segnet/safetensors.hpp"

namespace palatrace {
namespace {

template <typename Work>
auto infer_on(at::Device device, Work work) {
  const c10::InferenceMode no_gradients;
  at::init_num_threads();
  return reporting_gpu_errors(device, work);
}

/// A row, as LabelledPixels describes it, for each pixel of the view that shows the mesh.
at::Tensor shown_rows(const SegNet& network, const at::Tensor& features, const View& view) {
  using namespace labelling_task;
  std::vector<std::int64_t> shown;
  for (const auto& [index, pixel] : std::views::enumerate(view.pixels)) {
    if (pixel.face != no_index) shown.push_back(index);
  }
  Eigen::Matrix<float, 3, 3, Eigen::RowMajor> view_from_mesh =
      (offset_unit_mm * view.camera.view_from_mesh.linear()).cast<float>();
  const at::Device device = features.device();
  const at::Tensor outputs = network.outputs(features.flatten(0, 1).index_select(0, at::tensor(shown).to(device)));
  const at::Tensor classes = outputs.narrow(1, 0, class_count).softmax(1);
  const at::Tensor offsets_mm =
      outputs.narrow(1, offset_channel, 3).mm(at::from_blob(view_from_mesh.data(), {3, 3}).to(device));
  return at::cat({classes, offsets_mm * (1 - classes.narrow(1, 0, first_tooth_class).sum(1, true))}, 1);
}

struct PixelRows final : LabelledPixels {
  explicit PixelRows(at::Tensor rows) : values(std::move(rows)) {}
  [[nodiscard]] Eigen::MatrixXf mix(const PixelMixtures& mixtures) const override;

  at::Tensor values;
};

Eigen::MatrixXf PixelRows::mix(const PixelMixtures& mixtures) const {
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

class FoldedSegNet final : public Network {
 public:
  FoldedSegNet(const SegNet& trained, const at::TensorOptions& options);

  [[nodiscard]] std::vector<Image> predict(std::span<const Image> inputs) const override;
  [[nodiscard]] std::unique_ptr<const LabelledPixels> label_pixels(std::span<const View> views, const Mesh& mesh,
                                                                   const VertexColours& colours) const override;
  [[nodiscard]] bool reads_colour() const override { return network_.shape.colour; }
  [[nodiscard]] std::uint32_t fingerprint() const override { return fingerprint_; }

 private:
  [[nodiscard]] at::Tensor features_of(std::span<const Image> inputs) const {
    return network_.features(stacked(inputs).to(options_), false);
  }

  SegNet network_;
  at::TensorOptions options_;
  std::uint32_t fingerprint_;
};

FoldedSegNet::FoldedSegNet(const SegNet& trained, const at::TensorOptions& options)
    : network_(trained.folded()), options_(options) {
  const at::Tensor& last_layer = network_.tensors.at("output.weight");
  fingerprint_ = checksum({static_cast<const char*>(last_layer.data_ptr()), last_layer.nbytes()});

  reporting_gpu_errors(options.device(), [&] {
    for (auto& [name, tensor] : network_.tensors)
      tensor = name.starts_with("output.") ? tensor.to(options.device()) : tensor.to(options);
  });
}

std::vector<Image> FoldedSegNet::predict(std::span<const Image> inputs) const {
  const at::Tensor outputs = infer_on(at::kCPU, [&] { return network_.outputs(features_of(inputs)).contiguous(); });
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

std::unique_ptr<const LabelledPixels> FoldedSegNet::label_pixels(std::span<const View> views, const Mesh& mesh,
                                                                 const VertexColours& colours) const {
  const at::Device device = options_.device();
  std::vector<Image> images(views.size());
  tbb::parallel_for(std::size_t{0}, views.size(),
                    [&](std::size_t i) { images[i] = labelling_task::input(views[i], mesh, colours, reads_colour()); });
  std::vector<at::Tensor> rows(views.size());
  const auto label_batch = [&](std::size_t first, std::size_t count) {
    infer_on(device, [&] {
      const at::Tensor features = features_of(std::span(images).subspan(first, count));
      for (std::size_t i = 0; i < count; ++i)
        rows[first + i] = shown_rows(network_, features[static_cast<std::int64_t>(i)], views[first + i]);
    });
  };
  if (device.is_cpu()) {
    tbb::parallel_for(std::size_t{0}, views.size(), [&](std::size_t i) { label_batch(i, 1); });
  } else {
    // cuDNN plans each convolution anew for every thread that runs it, so one thread does all views.
    const auto same_size = [](const Image& a, const Image& b) {
      return a.width_px == b.width_px && a.height_px == b.height_px;
    };
    for (const auto batch : images | std::views::chunk_by(same_size))
      label_batch(batch.begin() - images.begin(), batch.size());
  }
  return std::make_unique<PixelRows>(infer_on(device, [&] { return at::cat(rows); }));
}

}  // namespace

std::unique_ptr<const Network> open_segnet(const std::filesystem::path& model_folder, Task task, Device device) {
  // Callers spread batches over their own threads. That avoids a second pool, and results do not depend on its size.
  at::set_num_threads(1);
  // The jaw's frame places every later view. Rounding in it would change ten times as many labels from one computer to
  // the next as rounding in the labelling does.
  const at::TensorOptions options =
      task == Task::orientation ? at::TensorOptions(at::kFloat) : inference_options(device);
  return std::make_unique<FoldedSegNet>(read_network(model_folder, task), options);
}

}  // namespace palatrace
