palatrace_core_library(USES base mesh anatomy io dataset views network)
