#pragma once

#include <nlohmann/json.hpp>

#include "core/network/tasks.hpp"

namespace palatrace {

/// Where channel and then spatial attention is applied: nowhere, between encoder and decoder, or before the output.
enum class Attention { none, centre, end };

/// What must be known of a network before its weights can be loaded.
struct NetworkShape {
  Task task = Task::labelling;
  std::array<int, 5> widths{};  ///< Channels in each of VGG-16's five stages.
  Attention attention = Attention::centre;
  bool colour = false;  ///< Whether the scan's colours are read beside its shape.

  bool operator==(const NetworkShape&) const = default;

  [[nodiscard]] bool is_valid() const { return std::ranges::min(widths) >= 1 && std::ranges::max(widths) <= 1024; }
};

NLOHMANN_JSON_SERIALIZE_ENUM(Task, {{Task::orientation, "orientation"}, {Task::labelling, "labelling"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Attention,
                             {{Attention::none, "none"}, {Attention::centre, "centre"}, {Attention::end, "end"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(NetworkShape, task, widths, attention, colour)

inline std::string weights_file_name(Task task) { return nlohmann::json(task).get<std::string>() + ".safetensors"; }

}  // namespace palatrace
