find_package(SQLite3 REQUIRED)
palatrace_core_library(
  USES base mesh anatomy io simulation network segmentation registration movement editing
  PRIVATE nlohmann_json::nlohmann_json SQLite3::SQLite3 TBB::tbb)
