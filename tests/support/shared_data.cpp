#include "tests/support/shared_data.hpp"

namespace palatrace {

std::filesystem::path shared_data_folder() { return PALATRACE_SHARED_DATA; }

}  // namespace palatrace
