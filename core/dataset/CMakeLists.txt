palatrace_core_library(USES base mesh anatomy io PRIVATE nlohmann_json::nlohmann_json)
