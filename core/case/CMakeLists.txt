palatrace_core_library(
  USES base mesh anatomy io simulation network segmentation registration movement
  PRIVATE nlohmann_json::nlohmann_json)
