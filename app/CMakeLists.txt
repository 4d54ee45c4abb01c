find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(palatrace ${sources})
target_link_libraries(palatrace PRIVATE palatrace_case CLI11::CLI11)
