include(${PROJECT_SOURCE_DIR}/packaging/cmake/libtorch.cmake)
palatrace_core_library(USES base mesh anatomy io dataset views simulation network WITHOUT module
  PRIVATE torch nlohmann_json::nlohmann_json)

add_library(palatrace_engine MODULE module/engine.cpp)
target_link_libraries(palatrace_engine PRIVATE palatrace_segnet boost_headers torch)
set_target_properties(palatrace_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
