# LibTorch's own CMake package demands CUDA's compiler, which refuses GCC 16. We compile no kernels and need none.
find_path(TORCH_HEADERS ATen/ATen.h REQUIRED)
add_library(torch INTERFACE)
target_include_directories(torch SYSTEM INTERFACE ${TORCH_HEADERS})
foreach(name torch_cpu c10)
  find_library(TORCH_LIBRARY_${name} ${name} REQUIRED)
  target_link_libraries(torch INTERFACE ${TORCH_LIBRARY_${name}})
endforeach()

# Nothing calls into this one by name. It registers its kernels as it loads, so the linker must be told to keep it.
cmake_path(GET TORCH_LIBRARY_c10 PARENT_PATH torch_folder)
find_library(TORCH_LIBRARY_torch_cuda torch_cuda PATHS ${torch_folder} NO_DEFAULT_PATH)
if(TORCH_LIBRARY_torch_cuda)
  set(CMAKE_LINK_LIBRARY_USING_KEPT "LINKER:--push-state,--no-as-needed" "<LINK_ITEM>" "LINKER:--pop-state" CACHE INTERNAL "")
  set(CMAKE_LINK_LIBRARY_USING_KEPT_SUPPORTED ON CACHE INTERNAL "")
  target_link_libraries(torch INTERFACE $<LINK_LIBRARY:KEPT,${TORCH_LIBRARY_torch_cuda}>)
endif()
