# The program looks for its model in ../share/palatrace, in the build tree as in an installation.
file(GLOB weights CONFIGURE_DEPENDS *.safetensors *.json)
foreach(file IN LISTS weights)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/palatrace/models/${name} COPYONLY)
endforeach()
