# The plug-ins' interfaces are the headers of this folder, and each plug-in is a folder below it.
add_library(webcl_graphics INTERFACE)
webcl_include_root(root graphics)
target_include_directories(webcl_graphics INTERFACE ${root})
target_link_libraries(webcl_graphics INTERFACE webcl_base)

find_package(PkgConfig REQUIRED)
add_subdirectory(canvas)
add_subdirectory(gl)
add_subdirectory(recorder)
add_subdirectory(window)
