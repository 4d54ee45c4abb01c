find_package(embree 4 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nanoflann REQUIRED)
palatrace_core_library(USES base PRIVATE embree meshoptimizer::meshoptimizer nanoflann::nanoflann)
