find_package(assimp REQUIRED)
palatrace_core_library(USES base mesh anatomy PRIVATE assimp::assimp)
