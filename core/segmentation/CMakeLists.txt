palatrace_core_library(USES base mesh anatomy io dataset views network)
add_dependencies(palatrace_segmentation palatrace_engine)
