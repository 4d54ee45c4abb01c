#pragma once

#include "core/mesh/mesh.hpp"

namespace palatrace {

/// Faces in a row whose byte changed in the same way. Stored as it lies in memory.
struct FaceRun {
  Index first;
  std::uint16_t count;
  std::uint8_t before;
  std::uint8_t after;

  bool operator==(const FaceRun&) const = default;
};

/// A change to one byte for each face, such as its label.
using FaceDelta = std::vector<FaceRun>;

enum class Direction { forward, back };

/// An empty list of bytes counts as all zeros.
FaceDelta face_delta(std::span<const std::byte> before, std::span<const std::byte> after);
void apply_delta(const FaceDelta& delta, Direction direction, std::span<std::byte> bytes);

}  // namespace palatrace
