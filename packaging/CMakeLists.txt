# A folder that runs anywhere: the program with the libraries, plugins and fonts that it takes from its environment.
set(prefix ${CMAKE_PREFIX_PATH})
# One search path for both trees. CMake would otherwise pad the build's with an empty entry, which means the current folder.
set_target_properties(palatrace PROPERTIES INSTALL_RPATH "$ORIGIN/../lib;${prefix}/lib" BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS palatrace DESTINATION libexec)
install(PROGRAMS bundle/palatrace DESTINATION bin)
install(FILES bundle/qt.conf DESTINATION libexec)
install(FILES bundle/fonts.conf DESTINATION share/palatrace)
install(FILES ${prefix}/fonts/Ubuntu-R.ttf ${prefix}/fonts/Ubuntu-M.ttf ${prefix}/fonts/Ubuntu-B.ttf
  ${prefix}/fonts/DejaVuSans.ttf DESTINATION share/palatrace/fonts)
install(FILES ../LICENSE ../README.md DESTINATION .)
install(DIRECTORY ../docs DESTINATION .)
install(FILES ../models/README.md DESTINATION models)
install(CODE "set(environment \"${prefix}\")\nset(program \"$<TARGET_FILE:palatrace>\")")
install(SCRIPT cmake/bundle_libraries.cmake)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME palatrace)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
