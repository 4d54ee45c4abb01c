#pragma once

#include <bit>
#include <nlohmann/json.hpp>

#include "core/case/case.hpp"

namespace palatrace {

// Arrays are stored as they lie in memory.
static_assert(std::endian::native == std::endian::little && sizeof(Vec3) == 3 * sizeof(double) && sizeof(FaceRun) == 8);

template <typename Item>
std::string array_bytes(const std::vector<Item>& items) {
  const auto* start = reinterpret_cast<const char*>(items.data());
  return {start, start + items.size() * sizeof(Item)};
}

/// Opening a case turns this failure into the message that it is damaged.
inline void require(bool condition) {
  if (!condition) throw std::invalid_argument("parts that do not fit together");
}

template <typename Item>
void read_array(const std::string& bytes, std::vector<Item>& items) {
  require(bytes.size() % sizeof(Item) == 0);
  items.resize(bytes.size() / sizeof(Item));
  std::ranges::copy(bytes, reinterpret_cast<char*>(items.data()));
}

inline std::chrono::sys_seconds time_from(const nlohmann::json& unix_time) {
  return std::chrono::sys_seconds(std::chrono::seconds(unix_time.get<std::int64_t>()));
}

}  // namespace palatrace
