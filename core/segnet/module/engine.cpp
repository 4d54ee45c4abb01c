#include <boost/config.hpp>

#include "core/network/engine.hpp"
#include "core/segnet/compute.hpp"
#include "core/segnet/inference.hpp"
#include "core/segnet/training/training.hpp"

namespace palatrace {
namespace {

class SegNetEngine final : public Engine {
 public:
  [[nodiscard]] bool tries_gpu(Device device) const override { return palatrace::tries_gpu(device); }

  [[nodiscard]] std::unique_ptr<const Network> open_network(const std::filesystem::path& model_folder, Task task,
                                                            Device device) const override {
    return open_segnet(model_folder, task, device);
  }

  void train(const TrainingJob& job) const override { train_segnets(job); }
};

const SegNetEngine segnet_engine;

}  // namespace

extern "C" BOOST_SYMBOL_EXPORT const Engine* const palatrace_engine = &segnet_engine;

}  // namespace palatrace
