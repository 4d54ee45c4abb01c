#pragma once

#include "core/case/case.hpp"

namespace palatrace {

/// The bytes of an analysed case's meshes, by file name: each scan with its labels as PLY and VTP, both scans
/// superimposed, and an STL for each superimposed crown.
std::map<std::string, std::string> mesh_exports(const Case& patient_case);

}  // namespace palatrace
