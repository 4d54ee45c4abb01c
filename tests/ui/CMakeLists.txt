find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ui_tests ${sources})
target_link_libraries(ui_tests PRIVATE palatrace_ui Qt6::Test GTest::gtest_main nlohmann_json::nlohmann_json)
palatrace_add_tests(ui_tests)
