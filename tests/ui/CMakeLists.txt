if(NOT PALATRACE_WINDOW)
  return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ui_tests ${sources})
target_link_libraries(ui_tests PRIVATE palatrace_ui Qt6::Test GTest::gtest_main nlohmann_json::nlohmann_json)
set_source_files_properties(recovery_test.cpp PROPERTIES
  COMPILE_DEFINITIONS PALATRACE_TEST_PROGRAM="$<TARGET_FILE:ui_tests>")
set_source_files_properties(settings_test.cpp PROPERTIES
  COMPILE_DEFINITIONS PALATRACE_CORE_WORDS="${PROJECT_SOURCE_DIR}/ui/core_words.py")
palatrace_add_tests(ui_tests)
