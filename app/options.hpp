#pragma once

#include <CLI/CLI.hpp>

#include "app/requests.hpp"
#include "core/io/text.hpp"

namespace palatrace {

/// An option that takes one of some words, in any letter case. The first is the default.
template <typename Value>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Value& value,
                        const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.first);
  const auto choose = [&value, choices](const std::string& word) {
    for (const auto& choice : choices) {
      if (choice.first == lower_case(word)) value = choice.second;
    }
  };
  return command.add_option_function<std::string>(name, choose, help)
      ->check(CLI::IsMember(words, CLI::ignore_case))
      ->default_str(words.front());
}

inline void add_device_option(CLI::App& command, Device& device) {
  add_choice(command, "--device", device, {{"auto", Device::automatic}, {"cpu", Device::cpu}, {"cuda", Device::cuda}},
             "Where the network runs");
}

inline void add_model_options(CLI::App& command, ModelOptions& model) {
  add_device_option(command, model.device);
  command.add_option("--model", model.folder, "A model of your own, as \"train\" writes it")->type_name("FOLDER");
}

inline void add_required_path(CLI::App& command, const std::string& name, std::filesystem::path& path,
                              const std::string& help) {
  command.add_option(name, path, help)->required()->type_name("PATH");
}

}  // namespace palatrace
