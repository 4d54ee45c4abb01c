#include "core/dataset/patient_split.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/io/files.hpp"

namespace palatrace {
namespace {

constexpr std::string_view file_name = "split.json";
constexpr std::array<std::string_view, 3> part_names{"training", "validation", "test"};

}  // namespace

PatientSplit split_by_patient(const Dataset& dataset, const SplitRule& rule, PatientSplit known) {
  std::set<std::string> newcomers;
  for (const LabelledFile& file : dataset.files) {
    if (!known.contains(file.patient)) newcomers.insert(file.patient);
  }
  std::vector<std::string> order(newcomers.begin(), newcomers.end());
  Random random(1);
  for (std::size_t left = order.size(); left > 1; --left) std::swap(order[left - 1], order[random.index(left)]);

  const auto share = [&](int percent) { return static_cast<int>((order.size() * percent + 49) / 100); };
  const int test_count = share(rule.test_percent);
  const int kept_out_count = test_count + share(rule.validation_percent);
  for (int rank = 0; rank < std::ssize(order); ++rank) {
    if (rule.fold_count > 0)
      known[order[rank]] = rank % rule.fold_count == rule.fold - 1 ? Part::test : Part::training;
    else
      known[order[rank]] = rank < test_count ? Part::test : rank < kept_out_count ? Part::validation : Part::training;
  }
  return known;
}

PatientSplit read_split(const std::filesystem::path& model_folder) {
  const std::filesystem::path path = model_folder / file_name;
  PatientSplit split;
  if (!std::filesystem::exists(path)) return split;
  const auto refuse = [&](std::string_view cause) {
    return ReadError(std::format("{}: {}. It should list each patient once, under training, validation or test.",
                                 path_text(path), cause));
  };
  try {
    const nlohmann::json lists = nlohmann::json::parse(read_file(path));
    for (std::size_t part = 0; part < part_names.size(); ++part) {
      for (const auto& patient : lists.at(part_names.at(part)).get<std::vector<std::string>>()) {
        if (!split.emplace(patient, static_cast<Part>(part)).second) throw refuse(patient + " is listed twice");
      }
    }
  } catch (const nlohmann::json::exception& error) {
    throw refuse(error.what());
  }
  return split;
}

void write_split(const std::filesystem::path& model_folder, const PatientSplit& split) {
  nlohmann::ordered_json lists;
  for (const std::string_view name : part_names) lists[name] = nlohmann::ordered_json::array();
  for (const auto& [patient, part] : split) lists[part_names.at(std::to_underlying(part))].push_back(patient);
  write_file(model_folder / file_name, lists.dump(2) + '\n');
}

Dataset in_parts(Dataset dataset, const PatientSplit& split, const std::set<Part>& parts) {
  std::erase_if(dataset.files, [&](const LabelledFile& file) {
    return !parts.contains(split.contains(file.patient) ? split.at(file.patient) : Part::test);
  });
  return dataset;
}

}  // namespace palatrace
