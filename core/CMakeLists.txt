find_package(Eigen3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

# The headers alone come with no CMake package.
find_path(BOOST_HEADERS boost/version.hpp REQUIRED)
add_library(boost_headers INTERFACE)
target_include_directories(boost_headers SYSTEM INTERFACE ${BOOST_HEADERS})

foreach(folder base mesh anatomy io dataset views simulation network segnet segmentation evaluation registration movement editing case)
  add_subdirectory(${folder})
endforeach()
