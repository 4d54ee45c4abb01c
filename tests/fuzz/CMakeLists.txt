add_executable(fuzz_parsers fuzz_parsers.cpp)
target_link_libraries(fuzz_parsers PRIVATE palatrace_case)
add_test(NAME Fuzz.Parsers COMMAND fuzz_parsers 5000)
