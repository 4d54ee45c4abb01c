# Without the rest of core/case, so that a fuzzing build has no LibTorch to compile or load.
add_executable(fuzz_parsers targets.cpp ${PROJECT_SOURCE_DIR}/core/case/dates.cpp)
target_link_libraries(fuzz_parsers PRIVATE palatrace_io)
if(PALATRACE_LIBFUZZER)
  target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
else()
  target_sources(fuzz_parsers PRIVATE mutations.cpp)
  add_test(NAME Fuzz.Parsers COMMAND fuzz_parsers ${CMAKE_CURRENT_SOURCE_DIR}/seeds 2000)
endif()
