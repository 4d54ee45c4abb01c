palatrace_core_library(USES base mesh anatomy views)
