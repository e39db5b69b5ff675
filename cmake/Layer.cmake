# webcl_layer(NAME SOURCES file... USES target...) makes the library webcl_NAME of the current
# folder. Its headers are "NAME/header.h", and only targets that use it can find them, so an
# include that points the wrong way does not compile.
function(webcl_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES")
  add_library(webcl_${name} STATIC ${layer_SOURCES})
  webcl_include_root(root ${name})
  target_include_directories(webcl_${name} PUBLIC ${root})
  target_link_libraries(webcl_${name} PUBLIC ${layer_USES})
endfunction()

# Sets `variable` to a folder in which NAME leads to the current source folder, and nothing else is.
function(webcl_include_root variable name)
  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  set(${variable} ${root} PARENT_SCOPE)
endfunction()
