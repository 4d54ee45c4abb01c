find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)
find_package(VTK REQUIRED COMPONENTS CommonCore CommonDataModel RenderingCore RenderingOpenGL2 )
find_package(TBB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_library(palatrace_ui STATIC ${sources})
set_target_properties(palatrace_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(palatrace_ui PUBLIC QT_NO_KEYWORDS)
target_link_libraries(palatrace_ui PUBLIC palatrace_case Qt6::Widgets PRIVATE Qt6::Svg TBB::tbb ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS palatrace_ui MODULES ${VTK_LIBRARIES})

set(resource_folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_folder}/*.qss ${resource_folder}/icons/*.svg)
qt_add_resources(palatrace_ui palatrace_resources PREFIX / BASE ${resource_folder} FILES ${resources})
