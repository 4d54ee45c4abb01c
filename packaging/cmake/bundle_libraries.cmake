# Runs at install time. Copies what `program` and `engine` load from `environment` into `private`, and lists it in `bundled`.
# These libraries find each other by relative paths.

# Loaded by name at run time, so no linker record leads to them. MKL takes `def` on AMD's processors.
set(modules)
foreach(kernel avx2 def vml_avx2 vml_cmpt vml_def)
  file(GLOB found ${environment}/lib/libmkl_${kernel}.so.*)
  list(APPEND modules ${found})
endforeach()
foreach(plugin platforms/libqxcb platforms/libqoffscreen xcbglintegrations/libqxcb-glx-integration
    platforminputcontexts/libcomposeplatforminputcontextplugin platforminputcontexts/libibusplatforminputcontextplugin
    iconengines/libqsvgicon imageformats/libqsvg imageformats/libqjpeg)
  list(APPEND modules ${environment}/lib/qt6/plugins/${plugin}.so)
endforeach()

set(binutils ${environment}/bin/x86_64-conda-linux-gnu)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND ${binutils}-objdump)
cmake_policy(SET CMP0207 NEW)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} MODULES ${engine} ${modules} DIRECTORIES ${environment}/lib
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|util|resolv)\\.so"
  RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX conflicts)
foreach(name IN LISTS conflicts_FILENAMES)
  list(APPEND libraries ${environment}/lib/${name})
endforeach()

set(bundled)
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
  file(INSTALL ${library} DESTINATION ${private}/${folder} FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
  list(APPEND bundled ${place})
  # MKL's licence allows no change.
  if(NOT place MATCHES "libmkl_")
    file(REAL_PATH $ENV{DESTDIR}${private}/${place} copy)
    execute_process(COMMAND ${binutils}-strip --strip-unneeded ${copy} COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()

cmake_path(GET engine FILENAME engine_name)
execute_process(COMMAND ${binutils}-strip libexec/palatrace lib/${engine_name}
  WORKING_DIRECTORY $ENV{DESTDIR}${private} COMMAND_ERROR_IS_FATAL ANY)

foreach(font Ubuntu-R Ubuntu-M Ubuntu-B DejaVuSans)
  file(INSTALL ${environment}/fonts/${font}.ttf DESTINATION ${private}/share/palatrace/fonts MESSAGE_NEVER)
  list(APPEND bundled fonts/${font}.ttf)
endforeach()
