# webcl_layer(NAME USES target...) makes the library webcl_NAME of the C++ files in the current
# folder. Its headers are "NAME/header.h", and only targets that use it can find them, so an
# include that points the wrong way does not compile.
function(webcl_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(webcl_${name} STATIC ${sources})
  webcl_include_root(root ${name})
  target_include_directories(webcl_${name} PUBLIC ${root})
  target_link_libraries(webcl_${name} PUBLIC ${layer_USES})
endfunction()

# webcl_plugin(NAME USES target...) makes libwebcl-NAME.so of the C++ files in the current folder.
# Nothing links to it: base::loadPlugin opens it on first use.
function(webcl_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "" "" "USES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(webcl-${name} MODULE ${sources})
  target_link_libraries(webcl-${name} PRIVATE ${plugin_USES})
  target_link_options(webcl-${name} PRIVATE -Wl,--as-needed)
  webcl_companion(webcl-${name})
endfunction()

# A plug-in or helper program, which is built with our library and installed where it looks.
function(webcl_companion target)
  add_dependencies(webcl_companions ${target})
  install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/webcl-host)
endfunction()
add_custom_target(webcl_companions)

# Sets `variable` to a folder in which NAME leads to the current source folder, and nothing else is.
function(webcl_include_root variable name)
  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  set(${variable} ${root} PARENT_SCOPE)
endfunction()
