#include "core/network/engine.hpp"

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>

#include "core/base/installation.hpp"

namespace palatrace {

const Engine& engine() {
  // Never unloaded: errors that it threw, and LibTorch's data in each thread, may outlive any owner.
  static const auto* const module =
      new boost::dll::shared_library(installation_folder() / "lib" / PALATRACE_ENGINE_FILE);
  return *module->get<const Engine* const>("palatrace_engine");
}

}  // namespace palatrace
