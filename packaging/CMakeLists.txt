# One layout for the archive, the .deb and `./run install`. The program and all that it takes from its environment lie
# in a folder of their own, so that a shared prefix gets none of these libraries.
set(environment ${CMAKE_PREFIX_PATH})
set(private lib/palatrace)
set(documents share/doc/palatrace)

# One search path for both trees. CMake would otherwise pad the build's with an empty entry, which means the current folder.
set_target_properties(palatrace PROPERTIES INSTALL_RPATH "$ORIGIN/../lib;${environment}/lib" BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS palatrace DESTINATION ${private}/libexec)
set_target_properties(palatrace_engine PROPERTIES INSTALL_RPATH "$ORIGIN;${environment}/lib" BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS palatrace_engine DESTINATION ${private}/lib)
install(PROGRAMS bundle/palatrace DESTINATION bin)
install(FILES bundle/qt.conf DESTINATION ${private}/libexec)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share DESTINATION ${private})
install(FILES bundle/fonts.conf DESTINATION ${private}/share/palatrace)

install(FILES bundle/palatrace.desktop DESTINATION share/applications)
install(FILES bundle/palatrace-mime.xml DESTINATION share/mime/packages RENAME palatrace.xml)
install(FILES ../resources/icons/palatrace.svg DESTINATION share/icons/hicolor/scalable/apps)

install(FILES ../LICENSE ../README.md ../CHANGELOG.md DESTINATION ${documents})
install(FILES ../LICENSE DESTINATION ${documents} RENAME copyright)
install(DIRECTORY ../docs DESTINATION ${documents})
install(FILES ../models/README.md DESTINATION ${documents}/models)

install(CODE "
  set(environment [[${environment}]])
  set(program [[$<TARGET_FILE:palatrace>]])
  set(engine [[$<TARGET_FILE:palatrace_engine>]])
  set(private \"\${CMAKE_INSTALL_PREFIX}/${private}\")
  set(documents \"\${CMAKE_INSTALL_PREFIX}/${documents}\")")
install(SCRIPT cmake/bundle_libraries.cmake)
install(SCRIPT cmake/bundle_licences.cmake)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME palatrace)
set(CPACK_PACKAGE_CONTACT "The Palatrace contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "orthodontic tooth movement from two upper-jaw scans")
set(CPACK_PACKAGE_DESCRIPTION "Labels the teeth and palatal rugae, superimposes two scans on the palate,
and reports each tooth's movement. Not a certified medical device.")
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_THREADS 0)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, libglx-mesa0, libx11-data, shared-mime-info")
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_COMPRESSION_LEVEL 12)
include(CPack)
