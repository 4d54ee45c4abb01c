#pragma once

#include <string>

#include "core/simulation/treatment.hpp"

namespace palatrace {

struct ScanPair {
  LabelledMesh before;
  TreatedArch after;
};

/// One generated mouth, meshed twice with about `face_count` faces, with scanner noise, moved teeth and a new pose.
ScanPair generate_pair(std::int64_t face_count);

/// The names of such a pair's files in the current folder. They are kept, since large ones take a while to make.
std::array<std::string, 2> pair_files(std::int64_t face_count);

}  // namespace palatrace
