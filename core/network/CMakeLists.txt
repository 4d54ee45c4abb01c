palatrace_core_library(USES base mesh anatomy dataset views PRIVATE boost_headers)
target_compile_definitions(palatrace_network PRIVATE PALATRACE_ENGINE_FILE="$<TARGET_FILE_NAME:palatrace_engine>")
