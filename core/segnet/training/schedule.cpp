#include "core/segnet/training/schedule.hpp"

#include <format>

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/segnet/safetensors.hpp"

namespace palatrace {
namespace {

double steps_per_epoch(const Schedule& schedule, std::size_t scan_count) {
  return 100.0 * static_cast<double>(scan_count) / schedule.batch_size;
}

bool is_in_range(const Schedule& schedule) {
  return schedule.shape.is_valid() && schedule.steps >= 0 && schedule.epochs >= 0 && schedule.epochs <= 10'000 &&
         schedule.batch_size >= 1 && schedule.batch_size <= 1024 && schedule.learning_rate > 0 &&
         schedule.decay_per_epoch >= 0 && schedule.decay_per_epoch <= 1 && schedule.weight_decay >= 0;
}

}  // namespace

int Schedule::step_count(std::size_t scan_count) const {
  return epochs > 0 ? static_cast<int>(std::min(2e9, std::ceil(epochs * steps_per_epoch(*this, scan_count)))) : steps;
}

double Schedule::rate_at(int step, std::size_t scan_count) const {
  if (decay_per_epoch > 0)
    return learning_rate * std::pow(decay_per_epoch, std::floor((step - 1) / steps_per_epoch(*this, scan_count)));
  // A run can be lengthened until its rate starts to fall.
  const int last = step_count(scan_count);
  return learning_rate * std::min({step / 60.0, 1.0, (last - step + 1) / (0.4 * last)});
}

std::vector<Schedule> read_schedules(const std::filesystem::path& path, const std::filesystem::path& base_folder) {
  const auto refuse = [&](std::string_view cause) {
    return ReadError(std::format("{}: {}. See models/training.json for the layout.", path_text(path), cause));
  };
  std::vector<Schedule> schedules;
  try {
    const nlohmann::json given = nlohmann::json::parse(read_file(path));
    given.get_to(schedules);
    // Reading turns an unknown word into the first choice, and passes over an unknown key.
    for (const auto& change : nlohmann::json::diff(given, schedules)) {
      if (change.at("op") != "add") throw refuse(change.at("path").get<std::string>() + " is not understood");
    }
  } catch (const nlohmann::json::exception& error) {
    throw refuse(error.what());
  }
  if (schedules.empty()) throw refuse("it lists no network");
  for (Schedule& schedule : schedules) {
    NetworkShape& shape = schedule.shape;
    if (std::ranges::count(schedules, shape.task, [](const Schedule& other) { return other.shape.task; }) > 1)
      throw refuse("it lists one task twice");
    if (shape.widths == NetworkShape{}.widths) {
      if (base_folder.empty()) throw refuse("it gives no widths, so it needs a model to start from: give --from");
      const NetworkShape base = read_network(base_folder, shape.task).shape;
      shape = {shape.task, base.widths, base.attention, base.colour || shape.colour};
    }
    if ((schedule.steps > 0) == (schedule.epochs > 0)) throw refuse("each network needs either steps or epochs");
    if (shape.colour && shape.task == Task::orientation) throw refuse("only the labelling network reads colour");
    if (!is_in_range(schedule)) throw refuse("a width, count, rate or decay is missing or out of range");
  }
  return schedules;
}

}  // namespace palatrace
