#include "tests/support/mouths.hpp"

#include "core/simulation/generated_arch.hpp"

namespace palatrace {

const LabelledMesh& test_mouth() {
  static const LabelledMesh mouth = generate_arch({.seed = 11, .edge_mm = 0.5});
  return mouth;
}

}  // namespace palatrace
