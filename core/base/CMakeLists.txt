find_package(ZLIB REQUIRED)
palatrace_core_library(PUBLIC Eigen3::Eigen TBB::tbb PRIVATE boost_headers ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_compile_definitions(palatrace_base PRIVATE PALATRACE_VERSION="${PROJECT_VERSION}")
