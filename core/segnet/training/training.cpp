#include "core/segnet/training/training.hpp"

#include <ATen/Parallel.h>
#include <c10/core/GradMode.h>
#include <oneapi/tbb/global_control.h>

#include <deque>
#include <format>
#include <future>

#include "core/io/files.hpp"
#include "core/segnet/compute.hpp"
#include "core/segnet/training/learner.hpp"
#include "core/segnet/training/losses.hpp"

namespace palatrace {
namespace {

struct Scans {
  TrainingScans training;
  TrainingScans validation;
};

/// The same 32 views at every checkpoint. Empty when no upper jaw was kept out.
std::optional<double> validation_loss(const SegNet& network, const TrainingScans& scans, Schedule schedule,
                                      const at::TensorOptions& options) {
  if (scans.uppers.empty()) return std::nullopt;
  constexpr int batch_count = 4;
  const c10::NoGradGuard no_gradients;
  schedule.batch_size = 8;
  double sum = 0;
  for (int seed = 0; seed < batch_count; ++seed)
    sum += losses(network, draw_batch(scans, schedule, seed), options, false).classes;
  return sum / batch_count;
}

/// Gives each step's batch in turn. A GPU would idle while one is drawn, so for it several are drawn ahead.
class BatchQueue {
 public:
  BatchQueue(const TrainingScans& scans, const Schedule& schedule, int first_step, bool draws_ahead)
      : scans_(&scans), schedule_(&schedule), next_step_(first_step), draws_ahead_(draws_ahead) {}

  Batch take() {
    constexpr std::size_t length = 6;
    while (coming_.size() < length) {
      // Seeded by the step, so that a resumed run draws the same examples.
      const std::uint64_t seed = std::uint64_t{schedule_->seed} << 32 | next_step_++;
      coming_.push_back(std::async(draws_ahead_ ? std::launch::async : std::launch::deferred, draw_batch,
                                   std::cref(*scans_), std::cref(*schedule_), seed));
    }
    Batch batch = coming_.front().get();
    coming_.pop_front();
    return batch;
  }

 private:
  const TrainingScans* scans_;
  const Schedule* schedule_;
  std::uint32_t next_step_;
  bool draws_ahead_;
  std::deque<std::future<Batch>> coming_;
};

void train_network(const Schedule& schedule, const Scans& scans, const TrainingJob& job,
                   const at::TensorOptions& options) {
  // The threads go to the network or, beside a GPU, to drawing examples. Those of a second pool would only spin.
  const bool on_gpu = options.device().is_cuda();
  at::set_num_threads(on_gpu ? 1 : job.thread_count);
  const tbb::global_control pool(tbb::global_control::max_allowed_parallelism, on_gpu ? job.thread_count : 1);
  const std::size_t scan_count = scans.training.plain_uppers.size();
  const int step_count = schedule.step_count(scan_count);
  const int steps_per_checkpoint = 100 * std::max(1, step_count / 30'000);
  const std::string name = nlohmann::json(schedule.shape.task);

  Learner learner(schedule, job.model_folder, job.base_folder, options.device());
  BatchQueue batches(scans.training, schedule, learner.saved_step() + 1, on_gpu);
  double class_loss = 0;
  double vector_error_mm = 0;
  for (int step = learner.saved_step() + 1; step <= step_count; ++step) {
    const Losses loss = losses(learner.network(), batches.take(), options, true);
    if (!std::isfinite(loss.classes))
      throw Error(std::format("The {} network diverged at step {}. Lower its learning rate.", name, step));
    loss.total.backward();
    learner.update(step, schedule.rate_at(step, scan_count));
    class_loss += (loss.classes - class_loss) / (step - learner.saved_step());
    vector_error_mm += (loss.vector_error_mm - vector_error_mm) / (step - learner.saved_step());
    if (step % steps_per_checkpoint != 0 && step != step_count) continue;

    const CurvePoint point{step, class_loss, validation_loss(learner.network(), scans.validation, schedule, options)};
    learner.save(point, step_count);
    job.on_checkpoint({name, point, step_count, vector_error_mm});
  }
}

/// Patients keep the parts that they had in an earlier run or in the base, so that none who was trained on is tested.
PatientSplit split_of(const TrainingJob& job) {
  PatientSplit known = read_split(job.model_folder);
  if (!job.base_folder.empty()) known.merge(read_split(job.base_folder));
  return split_by_patient(job.dataset, job.split, std::move(known));
}

Scans read_scans(const TrainingJob& job, const PatientSplit& split, std::span<const Schedule> schedules) {
  const auto part = [&](Part which) { return in_parts(job.dataset, split, {which}); };
  job.on_notice(std::format("Scans, split by patient: {} for training, {} for validation, {} for the test.",
                            part(Part::training).files.size(), part(Part::validation).files.size(),
                            part(Part::test).files.size()));
  Scans scans{read_training_scans(part(Part::training)), read_training_scans(part(Part::validation))};
  const std::vector<CoarseArch>& uppers = scans.training.plain_uppers;
  if (uppers.empty()) throw ReadError("No labelled upper jaw is left to train on. Give more scans, or change --split.");
  for (const Schedule& schedule : schedules) {
    if (schedule.shape.colour &&
        std::ranges::all_of(uppers, [](const CoarseArch& scan) { return scan.colours.empty(); }))
      job.on_notice("No training scan has colours, so the network will learn from their shape alone.");
    if (schedule.shape.task == Task::orientation && scans.training.lowers.empty())
      job.on_notice("No training scan is of a lower jaw, so the model will not learn to refuse one.");
  }
  return scans;
}

void copy_untrained_networks(const TrainingJob& job, std::span<const Schedule> schedules) {
  for (const Task task : {Task::orientation, Task::labelling}) {
    const std::string name = weights_file_name(task);
    const bool is_trained =
        std::ranges::contains(schedules, task, [](const Schedule& entry) { return entry.shape.task; });
    if (is_trained || std::filesystem::exists(job.model_folder / name)) continue;
    if (job.base_folder.empty())
      job.on_notice(
          std::format("The configuration makes no {}. Copy one from another model before you use this one.", name));
    else
      write_file(job.model_folder / name, read_file(job.base_folder / name));
  }
}

}  // namespace

void train_segnets(const TrainingJob& job) {
  const std::vector<Schedule> schedules = read_schedules(job.configuration, job.base_folder);
  const PatientSplit split = split_of(job);
  const Scans scans = read_scans(job, split, schedules);
  create_folder(job.model_folder);
  write_split(job.model_folder, split);
  copy_untrained_networks(job, schedules);
  const auto train_on = [&](Device device) {
    const at::TensorOptions options = training_options(device);
    reporting_gpu_errors(options.device(), [&] {
      for (const Schedule& schedule : schedules) train_network(schedule, scans, job, options);
    });
  };
  try {
    train_on(job.device);
  } catch (const GpuError& error) {
    if (job.device == Device::cuda) throw;
    job.on_notice(fallback_notice(error));
    train_on(Device::cpu);
  }
}

}  // namespace palatrace
