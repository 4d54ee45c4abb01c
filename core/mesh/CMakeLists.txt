find_package(embree 4 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nanoflann REQUIRED)
palatrace_core_library(USES base PRIVATE boost_headers embree meshoptimizer::meshoptimizer nanoflann::nanoflann)
