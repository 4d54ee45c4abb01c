find_package(assimp REQUIRED)
find_package(VTK REQUIRED COMPONENTS CommonCore CommonDataModel IOLegacy IOXML)
palatrace_core_library(USES base mesh anatomy PRIVATE assimp::assimp ${VTK_LIBRARIES})
