# Runs at install time. Copies what `program` loads from `environment`, whose libraries find each other by relative paths.

# Loaded by name at run time, so no linker record leads to them.
file(GLOB modules
  ${environment}/lib/libmkl_avx2.so.* ${environment}/lib/libmkl_avx512.so.* ${environment}/lib/libmkl_def.so.*
  ${environment}/lib/libmkl_avx10.so.* ${environment}/lib/libmkl_vml_*.so.*)
foreach(plugin platforms/libqxcb platforms/libqoffscreen xcbglintegrations/libqxcb-glx-integration
    iconengines/libqsvgicon imageformats/libqsvg imageformats/libqjpeg)
  list(APPEND modules ${environment}/lib/qt6/plugins/${plugin}.so)
endforeach()

set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND ${environment}/bin/x86_64-conda-linux-gnu-objdump)
cmake_policy(SET CMP0207 NEW)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} MODULES ${modules} DIRECTORIES ${environment}/lib
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|util|resolv)\\.so"
  RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX conflicts)
foreach(name IN LISTS conflicts_FILENAMES)
  list(APPEND libraries ${environment}/lib/${name})
endforeach()

foreach(library IN LISTS libraries modules)
  cmake_path(NORMAL_PATH library)
  cmake_path(IS_PREFIX environment ${library} is_ours)
  if(NOT is_ours)
    # The search prefers the system's copy where a library has no path of its own. Installing fails if we have none.
    cmake_path(GET library FILENAME name)
    set(library ${environment}/lib/${name})
  endif()
  cmake_path(RELATIVE_PATH library BASE_DIRECTORY ${environment} OUTPUT_VARIABLE place)
  cmake_path(GET place PARENT_PATH folder)
  file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/${folder} FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
endforeach()
