# What every target of ours compiles with.
add_library(palatrace_options INTERFACE)
target_include_directories(palatrace_options INTERFACE ${PROJECT_SOURCE_DIR})
if(MSVC)
  target_compile_options(palatrace_options INTERFACE /W4 /WX /arch:AVX2 /utf-8)
else()
  string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  target_compile_options(palatrace_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
    -Wno-missing-field-initializers -Werror -fno-math-errno)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(palatrace_options INTERFACE -march=x86-64-v3)
  endif()
endif()

# Makes palatrace_<folder> from the current folder of core. USES names the folders whose headers it may include.
# WITHOUT names a subfolder to leave out.
function(palatrace_core_library)
  cmake_parse_arguments(arg "" "WITHOUT" "USES;PUBLIC;PRIVATE" ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
  if(arg_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "/core/${name}/${arg_WITHOUT}/")
  endif()

  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \"")
    foreach(line IN LISTS includes)
      string(REGEX REPLACE "^#include \"core/([a-z]+)/.*" "\\1" folder "${line}")
      if(NOT folder STREQUAL name AND NOT folder IN_LIST arg_USES)
        message(FATAL_ERROR "${source} may not have ${line}: core/${name} uses only: ${arg_USES}")
      endif()
    endforeach()
  endforeach()

  list(TRANSFORM arg_USES PREPEND palatrace_)
  add_library(palatrace_${name} STATIC ${sources})
  set_target_properties(palatrace_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(palatrace_${name} PUBLIC palatrace_options ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
