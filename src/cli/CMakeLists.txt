webcl_include_root(root cli)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(webcl-host ${sources})
# Of the host's own headers only tools.h compiles here: the others need V8.
target_include_directories(webcl-host PRIVATE ${root} ${WEBCL_HOST_HEADERS})
# Most of the start goes to libnode looking up its own symbols, in one library after another, so it
# comes first.
target_link_libraries(
  webcl-host PRIVATE -Wl,--push-state,--no-as-needed ${V8_LIBRARY} -Wl,--pop-state)
target_link_libraries(webcl-host PRIVATE webcl webcl_graphics CLI11::CLI11)
