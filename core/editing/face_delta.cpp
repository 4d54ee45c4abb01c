#include "core/editing/face_delta.hpp"

#include <algorithm>
#include <limits>

namespace palatrace {

FaceDelta face_delta(std::span<const std::byte> before, std::span<const std::byte> after) {
  const auto at = [](std::span<const std::byte> bytes, Index face) {
    return bytes.empty() ? std::uint8_t{0} : std::to_integer<std::uint8_t>(bytes[face]);
  };
  FaceDelta delta;
  for (Index face = 0; face < std::max(before.size(), after.size()); ++face) {
    const FaceRun change{face, 1, at(before, face), at(after, face)};
    if (change.before == change.after) continue;
    FaceRun* last = delta.empty() ? nullptr : &delta.back();
    if (last && last->first + last->count == face && last->before == change.before && last->after == change.after &&
        last->count < std::numeric_limits<std::uint16_t>::max()) {
      ++last->count;
    } else {
      delta.push_back(change);
    }
  }
  return delta;
}

void apply_delta(const FaceDelta& delta, Direction direction, std::span<std::byte> bytes) {
  for (const FaceRun& run : delta) {
    std::ranges::fill(bytes.subspan(run.first, run.count),
                      std::byte{direction == Direction::forward ? run.after : run.before});
  }
}

}  // namespace palatrace
