palatrace_core_library(PUBLIC Eigen3::Eigen TBB::tbb PRIVATE boost_headers ${CMAKE_DL_LIBS})
target_compile_definitions(palatrace_base PRIVATE PALATRACE_VERSION="${PROJECT_VERSION}")
