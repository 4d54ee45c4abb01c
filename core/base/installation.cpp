#include "core/base/installation.hpp"

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>

namespace palatrace {

std::string_view program_version() { return PALATRACE_VERSION; }

std::filesystem::path installation_folder() { return boost::dll::program_location().parent_path().parent_path(); }

std::filesystem::path shipped_model_folder() { return installation_folder() / "share" / "palatrace" / "models"; }

}  // namespace palatrace
