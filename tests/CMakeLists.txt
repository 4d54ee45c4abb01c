find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC palatrace_case palatrace_evaluation GTest::gmock rapidcheck)
target_compile_definitions(test_support PRIVATE PALATRACE_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared")
if(NOT MSVC)
  # RapidCheck uses std::aligned_storage, which Clang reports even from a system header.
  target_compile_options(test_support PUBLIC -Wno-deprecated-declarations)
endif()

include(GoogleTest)

# Registers each test of a GoogleTest program with CTest. Properties are seeded, so that a failure repeats.
function(palatrace_add_tests target)
  target_link_libraries(${target} PRIVATE test_support)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=25" TIMEOUT 600)
endfunction()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
if(PALATRACE_SERVER)
  # These need the formats that it lacks.
  list(FILTER core_sources EXCLUDE REGEX "/tests/core/(io|case|dataset|evaluation)/")
endif()
add_executable(core_tests ${core_sources})
find_package(nlohmann_json REQUIRED)
target_link_libraries(core_tests PRIVATE palatrace_segnet GTest::gtest_main nlohmann_json::nlohmann_json)
target_compile_definitions(core_tests PRIVATE PALATRACE_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
palatrace_add_tests(core_tests)

# Here, so that the server build has it too.
add_executable(network_benchmark benchmarks/network.cpp)
target_link_libraries(network_benchmark PRIVATE palatrace_segmentation palatrace_simulation)
if(PALATRACE_SERVER)
  return()
endif()

find_package(assimp REQUIRED)
find_package(libjpeg-turbo REQUIRED)
target_link_libraries(core_tests PRIVATE assimp::assimp libjpeg-turbo::turbojpeg)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
