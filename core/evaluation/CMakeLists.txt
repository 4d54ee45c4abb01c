palatrace_core_library(USES base mesh anatomy io dataset views simulation network segmentation
  PRIVATE nlohmann_json::nlohmann_json)
