include(${PROJECT_SOURCE_DIR}/packaging/cmake/libtorch.cmake)
palatrace_core_library(USES base mesh anatomy io dataset views simulation PRIVATE boost_headers torch nlohmann_json::nlohmann_json)
